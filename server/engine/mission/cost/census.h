// How many things and explosions of each sort a mission can have: those that it places, those that they fire,
// drop or set off, and so on.
#pragma once

#include <vector>

#include "sim/mission/mission.h"

namespace sortie::mission {

struct Numbers {
  double at_once = 0;
  double in_a_tick = 0;  // that are made, or that come to their end
};

struct Census {
  // Both in the mission's order.
  std::vector<Numbers> kinds;
  std::vector<Numbers> explosions;
  double strays = 0;  // Props that are dropped in flight or that multiply, and so may all be in one place.
};

// `placed` is by kind. Every pilot holds every trigger down, and everything that can fire does.
Census take_census(const sim::Mission& mission, const std::vector<double>& placed, int seats);

double most_puffs(const sim::CascadeOptions& cascade);

inline bool is_armed(const sim::Kind& kind) {
  return (kind.category == sim::Category::Prop || sim::is_holding(kind.category)) && !kind.weapon.empty() &&
         kind.fire_period > 0;
}

}  // namespace sortie::mission
