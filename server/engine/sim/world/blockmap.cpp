#include "sim/world/blockmap.h"

namespace sortie::sim {

Blockmap::Blockmap(int width, int height)
    : columns_((width + kCellSize - 1) / kCellSize),
      rows_((height + kCellSize - 1) / kCellSize),
      cells_(columns_ * rows_) {}

void Blockmap::link(std::uint32_t slot, const Shape& shape, bool to_front) {
  if (slot >= links_.size()) [[unlikely]]
    links_.resize(slot + 1);
  links_[slot].shape = shape;
  shift(slot, shape.centre, to_front);
}

[[gnu::noinline]] void Blockmap::push_front(std::uint32_t slot, int home) {
  unlink(slot);
  Link& entry = links_[slot];
  entry.next = home == kNone ? 0 : front(home);
  entry.previous = 0;
  entry.cell = home;
  if (home != kNone) {
    links_[entry.next].previous = slot;  // Row 0 soaks this up when the chain is empty.
    cells_[home].front = slot;
    ++cells_[home].population;
  }
}

void Blockmap::unlink(std::uint32_t slot) {
  if (cell_of(slot) == kNone) return;
  Link& leaving = links_[slot];
  (leaving.previous == 0 ? cells_[leaving.cell].front : links_[leaving.previous].next) = leaving.next;
  links_[leaving.next].previous = leaving.previous;
  --cells_[leaving.cell].population;
  leaving.cell = kNone;
}

std::int64_t Blockmap::work_to_search(const Box& area) const {
  const Box range = cells_under(area);
  std::int64_t work = 0;
  for (int row = range.bottom; row <= range.top; ++row)
    for (int column = range.left; column <= range.right; ++column)
      work += 1 + cells_[cell(column, row)].population;
  return work;
}

}  // namespace sortie::sim
