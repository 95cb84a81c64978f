#include "recipe.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "mission/parse.h"
#include "sim/mission/validate.h"

namespace sortie::worst_tick {
namespace {

using sim::Category;

constexpr int kFirstColumn = 40;
constexpr int kGround = 30;

sim::Kind& kind_named(sim::Mission& mission, std::string_view name) {
  return *std::ranges::find(mission.kinds, name, &sim::Kind::name);
}

// An outline has one diagonal, so that two of them rarely share a pixel.
std::string add_sprite(sim::Mission& mission, const std::string& name, int side, bool hollow, int frames) {
  sim::Frame frame{std::vector(side, std::string(side, hollow ? sim::kClearPixel : sim::kMainPixel))};
  for (int row = 0; row < side; ++row) frame.rows[row][row] = sim::kMainPixel;
  mission.sprites.push_back({name, std::vector(frames, frame)});
  return name;
}

void add_explosion(const Recipe& recipe, sim::Mission& mission) {
  const bool extras = recipe.extras != 0;
  const int tile = std::clamp(recipe.reach / 32, 1, 32);
  const int tiles = std::min(recipe.reach / tile, 32);
  sim::ExplosionType type{
      .name = "puff",
      .style = sim::Style::Blast,
      .debris = {.stride = 1},
      .blast = {.power = recipe.power,
                .reach = recipe.reach,
                .shape = sim::Shape::Circle,
                .plus_one = true,
                .tracers = extras,
                .noise = extras ? recipe.reach : 0},
      .fireball = {.tile = tile,
                   .width = 2 * tiles,
                   .height = 2 * tiles,
                   .ticks = recipe.lasting,
                   .corner_x = -tiles,
                   .corner_y = -tiles,
                   .flash = extras,
                   .damage = 0},
      .burst = {.radius = tiles,
                .cell = tile,
                .milliseconds = recipe.lasting * sim::kTickMilliseconds,
                .occluded = extras,
                .damage = recipe.power},
      .cascade = {
          .layout = recipe.rewriting != 0 ? sim::Layout::LSystem : sim::Layout::RandomTree,
          .depth = recipe.rewriting != 0 ? 64 : 4,
          .level_ticks = 1,
          .scale_percent = 100,
          .max_nodes = recipe.nodes,
          .children = 32,
          .axiom = "A",
          // The word grows to nearly all that is allowed, and stays so.
          .rules = {{"A", std::string(std::min(recipe.nodes / 4 + 1, 256), 'B')},
                    {"B", std::string(40, '+') + "[F][F][F][F][F][F][F][F][F][F][F][F][F][F][F][F][F][F]"}},
          .blast = extras ? "puff" : ""}};
  mission.explosions.push_back(type);
  type.name = "bang";
  type.style = static_cast<sim::Style>(recipe.style);
  mission.explosions.push_back(type);
  if ((recipe.exploding & 2) != 0) kind_named(mission, "shot").explosions = {"bang"};
  if ((recipe.exploding & 4) != 0) kind_named(mission, "debris").explosions = {"bang"};
}

void add_kinds(const Recipe& recipe, sim::Mission& mission) {
  constexpr std::array kCategories{Category::Prop, Category::Target, Category::Balloon, Category::Ox,
                                   Category::Flock};
  const bool hollow = recipe.hollow != 0;
  mission.kinds.push_back({.name = "bullet",
                           .category = recipe.weapon == 2 ? Category::Rocket : Category::Shot,
                           .sprite = add_sprite(mission, "bullet", recipe.weapon_side, hollow, 2),
                           .damage = 1,
                           .drops = recipe.drops == 2 ? "thing" : "",
                           .explosions = std::vector<std::string>(recipe.exploding & 1, "bang"),
                           .launch_speed = recipe.weapon_speed,
                           .life = recipe.weapon_life});
  const Category category = kCategories.at(recipe.category);
  mission.kinds.push_back({.name = "thing",
                           .category = category,
                           .sprite = add_sprite(mission, "thing", recipe.side, hollow, 3),
                           .wreck_sprite = sim::needs_wreck(category) ? "thing" : "",
                           .health = recipe.health,
                           .mass = recipe.mass,
                           .floats = recipe.rows > 1,
                           .solid = recipe.solid != 0,
                           .points = recipe.points,
                           .drops = recipe.drops == 1 ? "thing" : "",
                           .explosions = std::vector<std::string>(recipe.explosions, "bang"),
                           .fuse = recipe.fuse,
                           .speed = sim::Fixed::of(recipe.speed),
                           .weapon = recipe.weapon != 0 ? "bullet" : "",
                           .fire_period = 1,
                           .range = recipe.range,
                           .pickup = recipe.pickup != 0 ? sim::Pickup::Collect : sim::Pickup::None});
  if (recipe.plane_side != Recipe().plane_side)
    kind_named(mission, "plane").sprite = add_sprite(mission, "large-plane", recipe.plane_side, hollow, 4);
}

void add_map(const Recipe& recipe, sim::Mission& mission) {
  const int width = std::max(recipe.columns, sim::kMaxSeats * recipe.runway_spacing) + 700;
  mission.sky = 200 + std::max(recipe.side, recipe.plane_side);
  mission.height = 4096;
  for (int x = 0; x < width; ++x)
    mission.ground.push_back(kGround + (recipe.ground == 2 && x % 8 == 0 ? 6 : 0));
  if (recipe.ground != 0) mission.ground.back() = mission.sky;
  for (int seat = 0; seat < sim::kMaxSeats; ++seat)
    mission.runways.push_back({.x = kFirstColumn + seat * recipe.runway_spacing, .side = 1 + seat % 2});
  // They start under the ground, so that a long one is tested against many lines and stops few.
  for (int wall = 0; wall < recipe.walls; ++wall) {
    const int x = kFirstColumn + wall * recipe.columns / recipe.walls;
    mission.walls.push_back({std::max(x - recipe.wall_length, 0), 0,
                             std::min(x + recipe.wall_length, sim::kMaxWidth), kGround + recipe.wall_height});
  }
  const int in_a_row = std::max(recipe.things / recipe.rows, 1);
  for (int thing = 0; thing < recipe.things; ++thing) {
    const bool grouped = recipe.category != 4 && thing < sim::kMaxMembers;
    const bool lit =
        recipe.lit > 0 && thing % std::max(std::min(recipe.things, sim::kMaxMembers) / recipe.lit, 1) == 0;
    mission.things.push_back(
        {.kind = "thing",
         .x = kFirstColumn + static_cast<int>(std::int64_t{thing % in_a_row} * recipe.columns / in_a_row),
         .lift = std::min(thing / in_a_row * recipe.side, 4000),
         .transform = thing % 2 == 0 || recipe.speed == 0 ? sim::Transform::None : sim::Transform::Mirror,
         .alert = true,
         .group = !grouped ? ""
                  : lit    ? "lit"
                           : "rest"});
  }
}

void add_triggers(const Recipe& recipe, sim::Mission& mission) {
  const auto has_group = [&](std::string_view group) {
    return std::ranges::find(mission.things, group, &sim::Placement::group) != mission.things.end();
  };
  if (has_group("lit"))
    mission.triggers.push_back({.ticks = 2, .then = {{.verb = sim::Verb::Detonate, .group = "lit"}}});
  mission.zones = {{.name = "everywhere", .right = sim::kMaxWidth}};
  mission.counters = {{.name = "open", .scope = sim::Scope::Seat},
                      {.name = "count", .scope = sim::Scope::Seat}};
  const std::string group = has_group("rest") ? "rest" : "";
  for (int trigger = 0; trigger < recipe.triggers; ++trigger) {
    mission.triggers.push_back({.on = static_cast<sim::Condition>(recipe.condition),
                                .every = 1,
                                .zone = "everywhere",
                                .group = group,
                                .counter = recipe.gated != 0 ? "open" : "",
                                .then = {{.verb = static_cast<sim::Verb>(recipe.verb),
                                          .amount = 64,
                                          .counter = "count",
                                          .group = group}}});
  }
}

}  // namespace

const std::vector<Knob>& knobs() {
  static const std::vector<Knob> all{
      {"things", &Recipe::things, {0, 30, 100, 250, 500, 1000, 2000, 4000, 9000, 19'900, 60'000}},
      {"category", &Recipe::category, {0, 0, 0, 1, 2, 3, 4}},
      {"columns", &Recipe::columns, {1, 64, 256, 1000, 2000, 8000, 32'000}},
      {"rows", &Recipe::rows, {1, 2, 10, 30, 100}},
      {"side", &Recipe::side, {1, 4, 16, 64, 128, 512}},
      {"hollow", &Recipe::hollow, {0, 1}},
      {"solid", &Recipe::solid, {0, 1}},
      {"speed", &Recipe::speed, {0, 1, 20}},
      {"mass", &Recipe::mass, {0, 10}},
      {"health", &Recipe::health, {1, 100, 1'000'000}},
      {"fuse", &Recipe::fuse, {0, 1}},
      {"points", &Recipe::points, {0, 6400}},
      {"drops", &Recipe::drops, {0, 1, 2}},
      {"pickup", &Recipe::pickup, {0, 1}},
      {"weapon", &Recipe::weapon, {0, 1, 2}},
      {"weapon_side", &Recipe::weapon_side, {1, 8, 64, 256}},
      {"weapon_life", &Recipe::weapon_life, {2, 10, 100}},
      {"weapon_speed", &Recipe::weapon_speed, {1, 10, 60}},
      {"range", &Recipe::range, {40, 160, 500, 1024}},
      {"style", &Recipe::style, {0, 1, 2, 3, 4}},
      {"explosions", &Recipe::explosions, {0, 1, 8}},
      {"exploding", &Recipe::exploding, {0, 1, 2, 4, 7}},
      {"reach", &Recipe::reach, {2, 8, 32, 128, 512, 2048}},
      {"power", &Recipe::power, {1, 100, 10'000}},
      {"extras", &Recipe::extras, {0, 1}},
      {"lasting", &Recipe::lasting, {1, 8, 100}},
      {"nodes", &Recipe::nodes, {1, 16, 256, 4096}},
      {"rewriting", &Recipe::rewriting, {0, 1}},
      {"lit", &Recipe::lit, {0, 1, 16, 256, 4096}},
      {"walls", &Recipe::walls, {0, 15, 100, 1024}},
      {"wall_length", &Recipe::wall_length, {1, 200, 2000, 32'000}},
      {"wall_height", &Recipe::wall_height, {8, 100, 400}},
      {"ground", &Recipe::ground, {0, 1, 2}},
      {"runway_spacing", &Recipe::runway_spacing, {0, 4, 30, 120}},
      {"plane_side", &Recipe::plane_side, {16, 64, 256}},
      {"airborne", &Recipe::airborne, {0, 1}},
      {"triggers", &Recipe::triggers, {0, 1, 16, 255}},
      {"condition", &Recipe::condition, {0, 1, 2, 3}},
      {"verb", &Recipe::verb, {0, 1, 2, 4, 6, 7}},
      {"gated", &Recipe::gated, {0, 1}},
      {"classic", &Recipe::classic, {0, 1}},
      {"raised_limits", &Recipe::raised_limits, {0, 1}}};
  return all;
}

sim::Setup make_setup(const Recipe& recipe) {
  sim::Mission mission = mission::standard_definitions();
  mission.name = "worst-tick";
  mission.game = {.seeded_start = recipe.airborne != 0, .level = 2, .missiles = true};
  if (recipe.raised_limits != 0) mission.limits = {262'143, 250'000, 2'000'000, 4'000'000, 1'000'000};
  add_explosion(recipe, mission);
  add_kinds(recipe, mission);
  add_map(recipe, mission);
  add_triggers(recipe, mission);
  return sim::make_setup(std::move(mission), recipe.classic != 0 ? sim::Ruleset::Classic : sim::Ruleset::Fair,
                         sim::kMaxSeats, 1);
}

}  // namespace sortie::worst_tick
