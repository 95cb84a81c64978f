#include "solo/level.h"

#include <algorithm>
#include <set>
#include <string>
#include <utility>

namespace sortie::solo {
namespace {

constexpr const char* kEnemyGroup = "enemy targets";
constexpr const char* kGroupsCleared = "enemy groups cleared";
constexpr const char* kLevelWon = "level won";
constexpr int kShotDamage = 10;

void deal_runways(sim::Mission& mission, int own_side, Mode mode) {
  std::vector<sim::Runway> runways{*std::ranges::find(mission.runways, own_side, &sim::Runway::side)};
  runways[0].side = kPlayerSide;
  for (sim::Runway runway : mission.runways) {
    if (mode != Mode::Computer || runway.side == own_side || runways.size() == sim::kMaxSeats) continue;
    runway.side = kEnemySide;
    runways.push_back(runway);
  }
  mission.runways = std::move(runways);
}

// Returns the groups that have the enemy's buildings and balloons.
std::set<std::string> deal_things(sim::Mission& mission, int own_side) {
  std::set<std::string> groups;
  const sim::NameIndex kinds(mission.kinds);
  for (sim::Placement& thing : mission.things) {
    if (thing.side != sim::kNeutral) thing.side = thing.side == own_side ? kPlayerSide : kEnemySide;
    if (thing.side != kEnemySide || !sim::is_holding(mission.kinds.at(kinds.find(thing.kind)).category))
      continue;
    if (thing.group.empty()) thing.group = kEnemyGroup;
    groups.insert(thing.group);
  }
  return groups;
}

// The level is won when the enemy has nothing left in any of the groups.
void add_win(sim::Mission& mission, const std::set<std::string>& groups) {
  const sim::Action win{.verb = sim::Verb::Win, .side = kPlayerSide};
  if (groups.empty()) return;
  if (groups.size() == 1 && groups.contains(kEnemyGroup)) {
    return mission.triggers.push_back(
        {.name = kLevelWon, .on = sim::Condition::Clear, .group = kEnemyGroup, .then = {win}});
  }
  mission.counters.push_back({.name = kGroupsCleared, .scope = sim::Scope::Match});
  for (const std::string& group : groups) {
    mission.triggers.push_back(
        {.on = sim::Condition::Clear,
         .group = group,
         .side = kEnemySide,
         .times = 1,
         .then = {{.verb = sim::Verb::Count, .amount = 1, .counter = kGroupsCleared}}});
  }
  mission.triggers.push_back({.name = kLevelWon,
                              .on = sim::Condition::Count,
                              .counter = kGroupsCleared,
                              .value = static_cast<int>(groups.size()),
                              .then = {win}});
}

// Only the player collects them, and each level makes them take one more shot.
void reserve_power_ups(sim::Mission& mission) {
  std::set<std::string> power_ups;
  for (sim::Kind& kind : mission.kinds) {
    if (kind.pickup != sim::Pickup::Collect || kind.takers != sim::Takers::Anyone) continue;
    kind.takers = sim::Takers::Own;
    kind.health = std::min(kind.health + kShotDamage * mission.game.level, sim::kMaxHealth);
    power_ups.insert(kind.name);
  }
  for (sim::Placement& thing : mission.things)
    if (power_ups.contains(thing.kind)) thing.side = kPlayerSide;
}

int last_level() {
  int last = 0;
  sim::Game::fields([&](std::string_view name, auto /*member*/, sim::FieldInfo info) {
    last = name == "level" ? static_cast<int>(info.max) : last;
  });
  return last;
}

}  // namespace

sim::Setup level_setup(sim::Mission mission, const Options& options, int level) {
  const bool novice = options.mode == Mode::Novice;
  sim::Game& game = mission.game;
  game.mode = sim::Mode::Cooperative;
  game.crew = 1;
  game.goal = sim::Goal::Score;
  game.score_limit = game.lives = 0;
  game.seeded_start = false;
  game.level = std::min(level, last_level());
  game.animals = game.animals && !novice;
  game.one_score = true;
  std::erase_if(mission.switches, [](const sim::SwitchSetting& setting) {
    return setting.name == sim::Switch::PointsToOpponent;
  });
  mission.switches.push_back({.name = sim::Switch::PointsToOpponent, .on = true});

  if (mission.briefing.empty()) {
    mission.briefing =
        "Destroy every enemy building and balloon to win the level; each level is faster than the last. You "
        "have five planes. Land at home to rearm, and to be given the medals that you have earned.";
  }

  const int own_side = std::ranges::min(mission.runways, {}, &sim::Runway::side).side;
  deal_runways(mission, own_side, options.mode);
  add_win(mission, deal_things(mission, own_side));
  reserve_power_ups(mission);
  mission.sides = {{.side = kPlayerSide, .lives = kPlanes, .endless = novice, .stalls = !novice}};
  const int seats = static_cast<int>(mission.runways.size());
  if (seats > 1) {
    mission.sides.push_back({.side = kEnemySide,
                             .lives = 0,
                             .fuel = sim::kMaxStore,
                             .rounds = sim::kMaxStore,
                             .bombs = 0,
                             .flares = 0,
                             .ground_fire = false});
  }
  return sim::make_setup(std::move(mission), options.ruleset, seats, options.seed);
}

void fly_enemies(const sim::World& world, pilot::Skill skill, recording::TickInputs& tick) {
  const int seats = world.stage->seats();
  tick.inputs.resize(seats);
  for (int seat = kPlayer + 1; seat < seats; ++seat)
    tick.inputs[seat] = pilot::guard(world, seat, kPlayer, skill);
  tick.autopilot |= sim::SeatSet::first(seats) - sim::SeatSet::of(kPlayer);
}

bool is_won(const sim::World& world) {
  return world.ending == sim::Ending::Objective && world.winners.contains(kPlayer) &&
         world.seats[kPlayer].deaths < kPlanes;
}

}  // namespace sortie::solo
