// The one place where a tick asks the schedule in which order to go through a list.
#pragma once

#include <span>
#include <vector>

#include "sim/tick/context.h"

namespace sortie::sim {

// False on all but a fuzzer's ticks, and then asking costs one branch.
inline bool schedule_is_active(const TickContext& ctx) {
  return ctx.trace != nullptr || !ctx.reorderings.empty();
}

// Counts one more list at the point. Returns the schedule's permutation for it, or null.
const std::vector<int>* next_permutation(TickContext& ctx, ChoicePoint point, std::size_t size);

inline Item item_for(const World& world, const Thing& thing) {
  return {.thing = thing.id, .kind = thing.kind, .area = world.box_of(thing)};
}

inline Item item_for(const World& world, const Thing& thing, const Thing& other) {
  return {.thing = thing.id,
          .kind = thing.kind,
          .other = other.id,
          .other_kind = other.kind,
          .area = world.box_of(thing)};
}

// Takes the entries in natural order and leaves them in the schedule's. `describe(entry)` gives the Item for
// the trace. Returns whether the schedule had an order for them.
template <typename Entry>
bool apply_schedule(TickContext& ctx, ChoicePoint point, std::span<Entry> entries, auto&& describe) {
  if (!schedule_is_active(ctx) || entries.size() < 2) return false;
  if (ctx.trace != nullptr) {
    Choice choice{.point = point, .occurrence = ctx.occurrences[static_cast<int>(point)]};
    choice.items.reserve(entries.size());
    for (const Entry& entry : entries) choice.items.push_back(describe(entry));
    ctx.trace->choices.push_back(std::move(choice));
  }
  const std::vector<int>* permutation = next_permutation(ctx, point, entries.size());
  if (permutation == nullptr) return false;
  std::vector<Entry> natural(entries.begin(), entries.end());
  for (std::size_t place = 0; place < entries.size(); ++place)
    entries[place] = std::move(natural[(*permutation)[place]]);
  return true;
}

}  // namespace sortie::sim
