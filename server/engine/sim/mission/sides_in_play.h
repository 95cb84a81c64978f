// The sides to which seats are dealt: those that have runways, in rising order, and always at least two.
#pragma once

#include <algorithm>
#include <vector>

#include "sim/mission/mission.h"

namespace sortie::sim {

inline std::vector<int> sides_in_play(const Mission& mission) {
  std::vector<int> sides;
  for (const Runway& runway : mission.runways)
    if (std::ranges::find(sides, runway.side) == sides.end()) sides.push_back(runway.side);
  if (sides.size() == 1) sides.push_back(sides[0] == 1 ? 2 : 1);
  std::ranges::sort(sides);
  return sides;
}

}  // namespace sortie::sim
