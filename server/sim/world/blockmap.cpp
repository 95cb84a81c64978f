#include "sim/world/blockmap.h"

#include <algorithm>

namespace sortie::sim {

Blockmap::Blockmap(int width, int height)
    : columns_((width + kCellSize - 1) / kCellSize),
      rows_((height + kCellSize - 1) / kCellSize),
      cells_(columns_ * rows_) {}

int Blockmap::cell_at(Pixel pixel) const {
  const int column = pixel.x >> kCellBits;
  const int row = pixel.y >> kCellBits;
  return column >= 0 && column < columns_ && row >= 0 && row < rows_ ? cell(column, row) : kNone;
}

Box Blockmap::cells_under(const Box& area) const {
  return {.left = std::max(area.left >> kCellBits, 0),
          .bottom = std::max(area.bottom >> kCellBits, 0),
          .right = std::min(area.right >> kCellBits, columns_ - 1),
          .top = std::min(area.top >> kCellBits, rows_ - 1)};
}

void Blockmap::link(std::uint32_t slot, int cell) {
  if (slot >= links_.size()) {
    links_.resize(slot + 1);
  }
  unlink(slot);
  links_[slot] = {.next = cell == kNone ? 0 : front(cell), .previous = 0, .cell = cell};
  if (cell != kNone) {
    links_[front(cell)].previous = slot;  // Row 0 soaks this up when the chain is empty.
    cells_[cell].front = slot;
    ++cells_[cell].population;
  }
}

void Blockmap::unlink(std::uint32_t slot) {
  if (cell_of(slot) == kNone) {
    return;
  }
  Link& leaving = links_[slot];
  (leaving.previous == 0 ? cells_[leaving.cell].front : links_[leaving.previous].next) = leaving.next;
  links_[leaving.next].previous = leaving.previous;
  --cells_[leaving.cell].population;
  leaving.cell = kNone;
}

std::int64_t Blockmap::work_to_search(const Box& area) const {
  const Box range = cells_under(area);
  std::int64_t work = 0;
  for (int row = range.bottom; row <= range.top; ++row) {
    for (int column = range.left; column <= range.right; ++column) {
      work += 1 + cells_[cell(column, row)].population;
    }
  }
  return work;
}

}  // namespace sortie::sim
