// What the cost of a mission's ticks depends on: how large things are, how many, and how close together.
#pragma once

#include <vector>

#include "mission/cost/census.h"
#include "mission/cost/crowding.h"

namespace sortie::mission {

// The columns around a plane in which things matter to it.
inline constexpr int kNearColumns = 256;

struct Survey {
  // The mission must have passed sim::find_fault.
  Survey(const sim::Mission& surveyed, int seat_count);

  // The most placed or dropped things that can reach into a stretch of so many columns.
  [[nodiscard]] double crowd(int columns) const { return things.most_within(columns) + whole.strays; }

  const sim::Mission& mission;
  int seats;
  std::vector<int> sides;  // by kind: the longest side of its pictures
  int margin = 0;          // that searches add on each side, for the largest thing
  bool hilly = false;
  Crowding things;
  Crowding walls;
  Census whole;
  Census near;  // of one plane, where that is most
};

}  // namespace sortie::mission
