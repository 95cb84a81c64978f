#include "cosmo_cast.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

namespace sortie::conformance::cosmo {
namespace {

constexpr int kHintGlobe = 125;
constexpr int kEyePlant = 95;
constexpr int kEyePlantBonus = 50'000;
constexpr int kRetracted = 2;

// 0 for what a fireball does not destroy.
int points_for(int sprite) {
  const std::map<int, std::vector<int>> sprites_by_points{
      {100, {74, 75, 95, 96, 128, 187}},
      {200, {25, 55, 65, 83, 84, 124, 188}},
      {250, {17, 18, 87, 89}},
      {400, {51, 54, 78, 80}},
      {500, {3, 4, 88, 111, 112, 118, 127}},
      {800, {46}},
      {1000, {106, 113}},
      {1600, {41, 47, 86}},
      {2000, {126}},
      {3200, {20}},
      {6400, {92, 101}},
      {12'800, {69, 125}},
      {50'000, {129}},
  };
  for (const auto& [points, sprites] : sprites_by_points)
    if (std::ranges::count(sprites, sprite) > 0) return points;
  return 0;
}

template <typename Named>
Named& find_or_add(std::vector<Named>& list, const std::string& name) {
  const auto found = std::ranges::find(list, name, &Named::name);
  return found != list.end() ? *found : list.emplace_back(Named{.name = name});
}

// Every actor has a size of its own and so a kind of its own, but for the eye plants, which share a bonus.
Role add_actor(sim::Mission& mission, const nlohmann::json& actor) {
  const int number = actor.at("kind");
  const std::string name = number == kEyePlant ? "eye plant" : fmt::format("actor {}", mission.kinds.size());
  std::vector<sim::Frame>& frames = find_or_add(mission.sprites, name).frames;
  frames.insert(frames.end(), kPictures,
                solid_frame(actor.at("w").get<int>() * kTile, actor.at("h").get<int>() * kTile));

  const sim::Kind kind{.name = name,
                       .sprite = name,
                       .frames = static_cast<int>(frames.size()),
                       .immune_frame = number == 18 || number == 88 ? kRetracted : sim::kNone,
                       .floats = true,
                       .solid = false,
                       .flammable = points_for(number) > 0,
                       .points = points_for(number),
                       .popup = number == kHintGlobe,
                       .bonus = number == kEyePlant ? kEyePlantBonus : 0,
                       .drops = number == kEyePlant ? "pickup" : ""};
  find_or_add(mission.kinds, name) = kind;
  return {name, kind.frames - kPictures};
}

void add_player(sim::Mission& mission, const nlohmann::json& player) {
  mission.sprites.push_back({"player", std::vector(4, solid_frame(3 * kTile, 5 * kTile))});
  find_or_add(mission.kinds, "plane") = {.name = "plane",
                                         .category = sim::Category::Plane,
                                         .sprite = "player",
                                         .wreck_sprite = "player",
                                         .health = player.at("health"),
                                         .flammable = !player.at("shielded").get<bool>()};
  mission.game.lives = 1;
}

}  // namespace

Cast cast_for(const nlohmann::json& test) {
  constexpr int kMargin = 32;  // tiles, since nothing is clipped at the edges
  Cast cast{flat_mission((test.at("map_width").get<int>() + kMargin) * kTile, (kTopRow + kMargin) * kTile),
            {}};
  sim::Mission& mission = cast.mission;
  mission.sky = mission.height;
  find_or_add(mission.explosions, "fireball") = {
      .name = "fireball",
      .style = sim::Style::Fireball,
      .fireball = {.tile = kTile, .corner_x = 0, .corner_y = -2, .flash = test.at("flash"), .damage = 1}};
  find_or_add(mission.kinds, "pickup") = {
      .name = "pickup", .sprite = "bomb", .floats = true, .solid = false, .shootable = false};
  add_player(mission, test.at("player"));
  for (const nlohmann::json& actor : test.at("actors")) cast.actors.push_back(add_actor(mission, actor));
  return cast;
}

}  // namespace sortie::conformance::cosmo
