// The dependence relation of the partial-order reduction: which items of a list could affect each other.
// Swapping two independent items is not worth a try.
//
// The answer never depends on the ruleset: `fair` gets no credit for what it only claims to keep apart.
#pragma once

#include <vector>

#include "orderfuzz/permutations.h"
#include "sim/world/event.h"
#include "sim/world/schedule.h"
#include "sim/world/world.h"

namespace sortie::fuzz {

// A connected component of one list's dependence graph.
struct Group : orderfuzz::Group {
  const sim::Choice* choice = nullptr;

  [[nodiscard]] const sim::Item& item(int member) const { return choice->items[members[member]]; }
};

// The world before a tick, and what happens in it under the natural order.
struct NaturalTick {
  const sim::World& before;
  const sim::Events& events;
};

bool dependent(const NaturalTick& tick, sim::ChoicePoint point, const sim::Item& one,
               const sim::Item& another);

// Appends the groups that have two members or more.
void add_groups(const NaturalTick& tick, const sim::Choice& choice, std::vector<Group>& groups);

// The whole list, as if all its items were dependent.
Group whole_list(const sim::Choice& choice);

}  // namespace sortie::fuzz
