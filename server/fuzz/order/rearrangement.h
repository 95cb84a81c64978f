// Other orders for some groups of a tick, as a schedule and as a path of swaps from the natural order.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "fuzz/order/dependence.h"
#include "fuzz/order/signature.h"

namespace sortie::fuzz {

struct Rearrangement {
  const Group* group = nullptr;
  orderfuzz::Permutation order;
};

// Fills `schedule`, reusing its memory. Groups of one list must be next to each other.
void make_schedule(sim::Tick tick, std::span<const Rearrangement> plan, sim::Schedule& schedule);

// A point on the way from the natural order to a plan, where each step swaps two neighbours in a group.
struct Waypoint {
  std::vector<Rearrangement> plan;
  std::int64_t swaps = 0;
  Swap last;
};

// Goes this many swaps along the way, or to its end if that is nearer.
Waypoint walk_towards(std::span<const Rearrangement> plan, std::int64_t swaps);

}  // namespace sortie::fuzz
