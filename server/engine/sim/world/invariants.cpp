#include "sim/world/invariants.h"

#include <algorithm>
#include <functional>

#include "sim/world/hash.h"
#include "sim/world/table.h"

namespace sortie::sim {
namespace {

// Whether the slots are those of just the rows that match. Comparing sums of squares needs no memory.
bool lists_rows_that(const World& world, const std::vector<std::uint32_t>& slots, auto&& matches) {
  std::uint64_t difference = 0;
  for (const std::uint64_t slot : slots) {
    if (slot >= world.things.size() || !matches(world.things[slot])) return false;
    difference += slot * slot;
  }
  for (std::uint64_t slot = 0; slot < world.things.size(); ++slot)
    difference -= matches(world.things[slot]) ? slot * slot : 0;
  return difference == 0;
}

bool is_linked_where_it_is(const World& world, const Thing& thing) {
  const std::uint32_t slot = thing.id.slot();
  const int cell = home_cell(world, thing);
  return world.blockmap.cell_of(slot) == cell &&
         (cell == kNone || world.blockmap.shape(slot) == shape_of(world, thing));
}

}  // namespace

std::optional<BrokenInvariant> find_broken_invariant(const World& world) {
  if (!lists_rows_that(world, world.awake, [](const Thing& row) { return !row.asleep; }))
    return {{"table", "the list of what is awake disagrees with the table"}};
  if (!lists_rows_that(world, world.free_slots, [](const Thing& row) { return !row.exists(); }) ||
      !std::ranges::is_heap(world.free_slots, std::greater{})) {
    return {{"table", "the heap of free slots disagrees with the table"}};
  }
  if (!world.blockmap.chains_are_intact()) return {{"blockmap", "a blockmap chain is broken"}};
  for (const Thing& row : world.things)
    if (!is_linked_where_it_is(world, row))
      return {{"blockmap", "the blockmap and the table disagree about where a thing is", row.id}};
  if (world.resting_hash != resting_hash_of(world))
    return {{"hash", "the running state hash is not the hash of the whole state"}};
  return std::nullopt;
}

}  // namespace sortie::sim
