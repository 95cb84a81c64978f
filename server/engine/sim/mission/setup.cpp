#include "sim/mission/setup.h"

#include <algorithm>
#include <span>
#include <tuple>

#include "sim/mission/name_index.h"
#include "sim/mission/ranges.h"
#include "sim/mission/sides_in_play.h"

namespace sortie::sim {
namespace {

constexpr int kQueueSpacing = 24;  // pixels between planes that wait on one runway
constexpr int kMostCrowding = 16;
// Planes that start closer together than this could meet before they can climb.
constexpr int kTakeOffRun = 96;

// Teams keep to their own side's runways; seats that fly for themselves would rather have one each.
int pick_runway(const Mission& mission, const std::vector<int>& users, int side) {
  const auto drawbacks = [&](std::size_t runway) {
    const int foreign = mission.runways[runway].side == side ? 0 : 1;
    return mission.game.mode == Mode::FreeForAll ? std::tuple(users[runway], foreign)
                                                 : std::tuple(foreign, users[runway]);
  };
  std::size_t best = 0;
  for (std::size_t runway = 1; runway < users.size(); ++runway)
    best = drawbacks(runway) < drawbacks(best) ? runway : best;
  return static_cast<int>(best);
}

bool has_room_to_park(const Mission& mission, const Runway& runway, int x) {
  constexpr int kClearance = 2 * kQueueSpacing;
  if (x < 0 || std::cmp_greater(x + kRunwayColumns, mission.ground.size())) return false;
  const auto strip =
      std::span(mission.ground).subspan(std::min(x, runway.x), magnitude(x - runway.x) + kRunwayColumns);
  return std::ranges::all_of(strip, [&](int height) { return height == strip[0]; }) &&
         std::ranges::none_of(mission.things,
                              [&](const Placement& thing) { return magnitude(thing.x - x) < kClearance; }) &&
         std::ranges::none_of(mission.runways,
                              [&](const Runway& other) { return magnitude(other.x - x) < kQueueSpacing; }) &&
         std::ranges::none_of(mission.walls, [&](const Wall& wall) {
           return std::min(wall.x1, wall.x2) < x + kClearance && std::max(wall.x1, wall.x2) > x - kClearance;
         });
}

// Later users of a runway line up behind the first, for as long as the ground is level and free. `places` is
// the length of the runway's queue so far.
int place_in_queue(const Mission& mission, const Runway& runway, int earlier_users, int& places) {
  const int spacing = runway.faces_left ? kQueueSpacing : -kQueueSpacing;
  if (places == earlier_users && has_room_to_park(mission, runway, runway.x + places * spacing)) ++places;
  // Planes in the very same place would fly as one, so each further round starts a little further forward.
  const int forward = earlier_users / places % kMostCrowding * (runway.faces_left ? -1 : 1);
  return std::clamp(runway.x + earlier_users % places * spacing + forward, 0,
                    static_cast<int>(mission.ground.size()) - kRunwayColumns);
}

// Two seats on runways of their own play as in Sopwith, however close those are.
void mark_shared(std::vector<Berth>& berths) {
  for (Berth& berth : berths) {
    berth.shared = std::ranges::any_of(berths, [&](const Berth& other) {
      const bool close = berths.size() > 2 && magnitude(other.x - berth.x) < kTakeOffRun;
      return &other != &berth && (other.runway == berth.runway || close);
    });
  }
}

// Version 1's scores wrap round, so it cannot express a map that is worth more than a score can hold.
bool outgrows_a_score(const Mission& mission) {
  const NameIndex kinds(mission.kinds);
  std::int64_t worth = 0;
  for (const Placement& thing : mission.things) worth += mission.kinds[kinds.find(thing.kind)].points;
  return worth != saturate(worth);
}

}  // namespace

Setup make_setup(Mission mission, Ruleset ruleset, int seats, std::uint64_t seed) {
  if (const auto fault = within("seats", out_of_range(seats, 1, kMaxSeats))) throw InvalidData(*fault);
  if (const auto fault = find_fault(mission)) throw InvalidData(*fault);

  const Game& game = mission.game;
  const std::vector<int> sides = sides_in_play(mission);
  std::vector<int> users(mission.runways.size());
  std::vector<int> places(mission.runways.size(), 1);
  std::vector<Berth> berths;
  for (int seat = 0; seat < seats; ++seat) {
    const int side =
        game.mode == Mode::Cooperative ? sides[seat < game.crew ? 0 : 1] : sides[seat % sides.size()];
    const int index = pick_runway(mission, users, side);
    const Runway& runway = mission.runways[index];
    const bool alone = game.mode == Mode::FreeForAll;
    berths.push_back({.runway = index,
                      .x = place_in_queue(mission, runway, users[index], places[index]),
                      .side = alone && users[index] == 0 ? runway.side : side,
                      .team = alone ? seat : side});
    ++users[index];
  }
  mark_shared(berths);
  Setup setup{.mission = std::move(mission), .ruleset = ruleset, .seed = seed, .berths = std::move(berths)};
  setup.rules_version = oldest_version_for(setup);
  if (outgrows_a_score(setup.mission))
    setup.rules_version = std::max(setup.rules_version, kSaturatingVersion);
  return setup;
}

Switches switches_of(const Setup& setup) {
  Switches switches(setup.ruleset);
  for (const SwitchSetting& setting : setup.mission.switches) switches.set(setting.name, setting.on);
  return switches;
}

std::string_view rules_name(const Setup& setup) {
  return switches_of(setup) == Switches(setup.ruleset) ? name_of(setup.ruleset) : "custom";
}

}  // namespace sortie::sim
