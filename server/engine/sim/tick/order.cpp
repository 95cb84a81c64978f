#include "sim/tick/order.h"

#include <utility>

namespace sortie::sim {
namespace {

bool is_permutation_of(const std::vector<int>& places, std::size_t size) {
  if (places.size() != size) return false;
  std::vector<bool> taken(size);
  for (const int place : places) {
    if (place < 0 || std::cmp_greater_equal(place, size) || taken[place]) return false;
    taken[place] = true;
  }
  return true;
}

}  // namespace

const std::vector<int>* next_permutation(TickContext& ctx, ChoicePoint point, std::size_t size) {
  const int occurrence = ctx.occurrences[static_cast<int>(point)]++;
  for (const Reordering& entry : ctx.reorderings)
    if (entry.point == point && entry.occurrence == occurrence && is_permutation_of(entry.permutation, size))
      return &entry.permutation;
  return nullptr;
}

}  // namespace sortie::sim
