// Doom's and Hexen's blasts. Each thing of a case becomes a floating prop of a kind of its own, and all the
// case's blasts go off in one tick.
#include <map>

#include <fmt/format.h>

#include "sim/step.h"
#include "sim/world/table.h"
#include "suites.h"

namespace sortie::conformance {
namespace {

// The cases have no ground, so everything is lifted clear of ours by one row of cells.
constexpr int kLift = sim::Blockmap::kCellSize;

sim::Vector lifted(std::int32_t raw_x, std::int32_t raw_y) {
  return sim::Vector{{raw_x}, {raw_y}} + sim::Vector::of(0, kLift);
}

std::string add_blast(sim::Mission& mission, const nlohmann::json& blast, bool hexen) {
  sim::ExplosionType type{.name = fmt::format("blast {}", mission.explosions.size()),
                          .style = sim::Style::Blast};
  type.blast = {.power = blast.at("power"),
                .reach = blast.value("reach", 0),
                .spares_source = blast.value("spare_source", false),
                .plus_one = hexen};
  mission.explosions.push_back(type);
  return type.name;
}

void add_doom_kind(sim::Mission& mission, const nlohmann::json& thing, bool hexen) {
  sim::Kind kind{.name = fmt::format("thing {}", mission.kinds.size()),
                 .sprite = "dot",
                 .wreck_sprite = thing.value("vanish", false) ? "" : "dot",
                 .health = thing.at("health"),
                 .radius = {thing.at("radius")},
                 .mass = 0,
                 .floats = true,
                 .solid = false,
                 .shootable = thing.value("vulnerable", true),
                 .blast_immune = thing.value("immune", false),
                 .blast_percent = hexen && thing.value("player", false) ? 25 : 100};
  if (thing.contains("move")) {
    kind.speed = sim::Fixed::of(1);  // A walker steps even if the step has no length.
    kind.sidestep_x = {thing["move"][0].get<int>() - thing.at("x").get<int>()};
    kind.sidestep_y = {thing["move"][1].get<int>() - thing.at("y").get<int>()};
  }
  if (thing.contains("explode")) kind.explosions = {add_blast(mission, thing["explode"], hexen)};
  mission.kinds.push_back(kind);
}

// The case's kinds come last among the kinds, and its blasts last among the explosions.
sim::Mission doom_mission(const nlohmann::json& test) {
  const bool hexen = test.at("game") == "hexen";
  sim::Mission mission = flat_mission(test.at("grid")[0].get<int>() * sim::Blockmap::kCellSize,
                                      test.at("grid")[1].get<int>() * sim::Blockmap::kCellSize + kLift);
  mission.sprites.push_back({"dot", {solid_frame(1, 1)}});
  for (const nlohmann::json& wall : test.at("walls")) {
    const sim::Pixel from = pixel_of(lifted(wall[0], wall[1]));
    const sim::Pixel to = pixel_of(lifted(wall[2], wall[3]));
    mission.walls.push_back({from.x, from.y, to.x, to.y});
  }
  for (const nlohmann::json& thing : test.at("things")) add_doom_kind(mission, thing, hexen);
  for (const nlohmann::json& blast : test.at("blasts")) add_blast(mission, blast, hexen);
  return mission;
}

std::vector<sim::ThingId> set_doom_scene(sim::World& world, const nlohmann::json& test) {
  std::vector<sim::ThingId> ids;
  int kind = static_cast<int>(world.stage->kinds.size() - test.at("things").size());
  for (const nlohmann::json& given : test.at("things")) {
    sim::Thing thing = make_thing(*world.stage, kind++, {});
    thing.set_position(lifted(given.at("x"), given.at("y")) - world.half_size(thing));
    ids.push_back(add_thing(world, thing));
  }
  int type = static_cast<int>(world.stage->explosions.size() - test.at("blasts").size());
  for (const nlohmann::json& blast : test.at("blasts")) {
    const sim::Vector centre = lifted(blast.at("x"), blast.at("y"));
    const sim::ThingId source = blast.at("source").is_null() ? sim::ThingId{} : ids.at(blast["source"]);
    world.explosions.push_back({.type = type++, .x = centre.x, .y = centre.y, .source = source});
  }
  return ids;
}

Lines doom_lines(const sim::Events& events, const std::vector<sim::ThingId>& ids) {
  std::map<sim::ThingId, std::string> names{{{}, "-"}};
  for (std::size_t index = 0; index < ids.size(); ++index) names[ids[index]] = std::to_string(index);
  Lines lines;
  int blasts = 0;
  for (int index = 0; index < events.size(); ++index) {
    const sim::Event& event = events[index];
    const std::string& name = names.at(event.thing);
    if (event.type == sim::EventType::Explosion) {
      lines.push_back(event.thing ? "explode " + name : fmt::format("blast {}", blasts++));
    } else if (event.type == sim::EventType::Damage) {
      const sim::Event& blast = events[events.causes(index)[0].index];
      lines.push_back(
          fmt::format("hit {} {} {} {}", name, event.amount, names.at(blast.thing), names.at(blast.other)));
    } else if (event.type == sim::EventType::Kill) {
      lines.push_back("dead " + name);
    } else if (event.type == sim::EventType::Alert) {
      lines.push_back("move " + name);
    } else if (event.type == sim::EventType::Resume) {
      lines.emplace_back("resume");
    }
  }
  return lines;
}

}  // namespace

Lines run_doom(const nlohmann::json& test) {
  sim::World world =
      sim::make_world(sim::make_stage(sim::make_setup(doom_mission(test), sim::Ruleset::Classic, 1, 0)));
  // A mission needs a seat, but the cases have no plane.
  mark_dead(world, wake(world, world.seats[0].plane), sim::Status::Out);
  const std::vector<sim::ThingId> ids = set_doom_scene(world, test);

  sim::Scratch scratch;
  sim::Events events;
  sim::step(world, {}, {}, scratch, events);

  Lines lines = doom_lines(events, ids);
  lines.emplace_back("health");
  for (const sim::ThingId id : ids) lines.back() += fmt::format(" {}", world.find(id)->health);
  return lines;
}

}  // namespace sortie::conformance
