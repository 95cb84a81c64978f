// Measures one skill level against another, over many seeded duels.
#pragma once

#include <cstdint>

#include "pilot/pilot.h"

namespace sortie::pilot {

inline constexpr int kDuelLives = 5;
inline constexpr int kDuelTicks = 6000;

struct DuelRecord {
  int wins = 0;
  int deaths = 0;
  // Deaths by flying a plane that was still alive into the ground or a wall.
  int crashes = 0;
};

struct DuelSeries {
  DuelRecord first;
  DuelRecord second;
  int draws = 0;
  // By whichever of the two flew it. Between equals, this shows whether the seat is an advantage.
  int first_seat_wins = 0;
};

// The duels have seeded starts. Each seed, counting from `first_seed`, is flown twice, with the seats
// swapped. Whoever has lost fewer planes when one has lost kDuelLives, or after kDuelTicks, wins.
DuelSeries fight_duels(sim::Mission mission, sim::Ruleset rules, Skill first, Skill second, int duels,
                       std::uint64_t first_seed);

}  // namespace sortie::pilot
