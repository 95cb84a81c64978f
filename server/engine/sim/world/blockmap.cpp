#include "sim/world/blockmap.h"

#include "sim/core/assert.h"

namespace sortie::sim {

Blockmap::Blockmap(int width, int height)
    : columns_((width + kCellSize - 1) / kCellSize),
      rows_((height + kCellSize - 1) / kCellSize),
      cells_(columns_ * rows_) {}

void Blockmap::link(std::uint32_t slot, const Shape& shape, bool to_front) {
  if (slot >= links_.size()) [[unlikely]]
    links_.resize(slot + 1);
  links_[slot].square = {shape.centre, shape.radius};
  rechain(slot, shape.centre, to_front);
}

void Blockmap::push_front(std::uint32_t slot, int home) {
  unlink(slot);
  Link& entry = links_[slot];
  entry.next = home == kNone ? 0 : front(home);
  entry.previous = 0;
  entry.cell = home;
  if (home != kNone) {
    links_[entry.next].previous = slot;  // If the chain is empty this goes to row 0, which is unused.
    cells_[home].front = slot;
    ++cells_[home].population;
  }
}

void Blockmap::unlink(std::uint32_t slot) {
  if (cell_of(slot) == kNone) return;
  Link& leaving = links_[slot];
  std::uint32_t& incoming =
      leaving.previous == 0 ? cells_[leaving.cell].front : links_[leaving.previous].next;
  SORTIE_ASSERT(incoming == slot, "a blockmap chain is broken");
  incoming = leaving.next;
  links_[leaving.next].previous = leaving.previous;
  --cells_[leaving.cell].population;
  leaving.cell = kNone;
}

bool Blockmap::chains_are_intact() const {
  auto unchained = std::ranges::count_if(links_, [](const Link& entry) { return entry.cell != kNone; });
  for (int home = 0; home < std::ssize(cells_); ++home) {
    std::uint32_t length = 0;
    for (std::uint32_t previous = 0, slot = front(home); slot != 0;
         previous = slot, slot = successor(slot), ++length) {
      if (links_[slot].cell != home || links_[slot].previous != previous) return false;
    }
    if (length != cells_[home].population) return false;
    unchained -= length;
  }
  return unchained == 0;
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
