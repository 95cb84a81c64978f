#include "fuzz/order/rearrangement.h"

#include <algorithm>
#include <numeric>

namespace sortie::fuzz {

void make_schedule(sim::Tick tick, std::span<const Rearrangement> plan, sim::Schedule& schedule) {
  std::size_t lists = 0;
  const sim::Choice* choice = nullptr;
  for (const auto& [group, order] : plan) {
    if (group->choice != choice) {
      choice = group->choice;
      schedule.resize(std::max(schedule.size(), ++lists));
      sim::Reordering& list = schedule[lists - 1];
      list.tick = tick;
      list.point = choice->point;
      list.occurrence = choice->occurrence;
      list.permutation.resize(choice->items.size());
      std::iota(list.permutation.begin(), list.permutation.end(), 0);
    }
    group->apply(order, schedule[lists - 1].permutation);
  }
  schedule.resize(lists);
}

Waypoint walk_towards(std::span<const Rearrangement> plan, std::int64_t swaps) {
  Waypoint reached;
  for (const auto& [group, goal] : plan) {
    const std::int64_t swaps_before = reached.swaps;
    orderfuzz::Permutation order = orderfuzz::identity(group->size());
    // Each member in turn moves forward to its place, past members that naturally come before it.
    for (int place = 0; place < group->size() && reached.swaps < swaps; ++place) {
      const auto member = std::find(order.begin() + place, order.end(), goal[place]);
      const std::int64_t passed =
          std::min<std::int64_t>(member - order.begin() - place, swaps - reached.swaps);
      if (passed > 0) {
        reached.swaps += passed;
        reached.last = {group->choice->point, group->item(*(member - passed)), group->item(*member)};
        std::rotate(member - passed, member, member + 1);
      }
    }
    if (reached.swaps > swaps_before) reached.plan.push_back({group, std::move(order)});
  }
  return reached;
}

}  // namespace sortie::fuzz
