#include "sim/mission/loadout.h"

#include <algorithm>
#include <string>

#include "sim/mission/stage.h"

namespace sortie::sim {
namespace {

constexpr int kResupplyTicks = 100;  // from empty to full
constexpr int kBombDelayTicks = 10;
constexpr int kMissileDelayTicks = 5;

int given_or(int given, int otherwise) { return given == kNone ? otherwise : given; }

// What fills a store in the time, when it is added to once in each `period`.
int refill_for(int full, int period) { return (full - 1) / (kResupplyTicks / period) + 1; }

// `standard` has the standard weapon's count and delay.
Weapon weapon_for(const Stage& stage, const std::string& name, int side_count, Weapon standard, int period) {
  const int kind = stage.find_kind(name);
  const int count = given_or(side_count, given_or(stage.kinds[kind].count, standard.count));
  return {kind, count, given_or(stage.kinds[kind].delay, standard.delay), refill_for(count, period)};
}

}  // namespace

Loadout make_loadout(const Stage& stage, int side) {
  const std::vector<Side>& sides = stage.mission().sides;
  const auto listed = std::ranges::find(sides, side, &Side::side);
  const Side given = listed == sides.end() ? Side{} : *listed;
  const Game& game = stage.game();
  const int plane = stage.find_kind(given.plane);
  const Kind& kind = stage.kinds[plane];
  return {.plane = plane,
          .lives = given_or(given.lives,
                            game.lives == 0 && game.goal == Goal::Survival ? kSurvivalLives : game.lives),
          .fuel = given.fuel,
          .refuel = refill_for(given.fuel, 1),
          .gun = weapon_for(stage, kind.gun, given.rounds, {.count = kFullRounds}, 1),
          .bomb = weapon_for(stage, kind.bomb, given.bombs, {.count = kFullRack, .delay = kBombDelayTicks},
                             kRackRefillTicks),
          .missile = weapon_for(stage, kind.missile, given.missiles,
                                {.count = kFullRack, .delay = kMissileDelayTicks}, kRackRefillTicks),
          .flare = weapon_for(stage, kind.flare, given.flares, {.count = kFullRack}, kRackRefillTicks),
          .endless = given.endless,
          .stalls = given.stalls,
          .ground_fire = given.ground_fire};
}

}  // namespace sortie::sim
