// Finds the overlapping pairs among boxes that all move. It is a hashed grid that is filled afresh each time,
// so the work grows with the number of boxes, whatever the size or shape of the space that they are in.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "sim/core/geometry.h"

namespace sortie::sim {

class BoxGrid {
 public:
  // Empties it, ready for about this many boxes.
  void reset(std::size_t boxes) {
    const std::size_t buckets = std::bit_ceil(2 * boxes + 1);
    heads_.assign(buckets, 0);
    mask_ = static_cast<std::uint32_t>(buckets - 1);
    used_ = 1;
  }

  // Both call `meet(owner)` once for each box already in the grid that overlaps this one.
  void probe(const Box& box, auto&& meet) const {
    for_each_cell(box, [&](int cell) { search(cell, box, meet); });
  }
  void add(const Box& box, std::uint32_t owner, auto&& meet) {
    for_each_cell(box, [&](int cell) {
      search(cell, box, meet);
      std::uint32_t& head = heads_[cell & mask_];
      if (used_ == room_) [[unlikely]] {
        entries_.resize(room_ *= 2);
      }
      entries_[used_] = {box, cell, owner, head};
      head = used_++;
    });
  }

 private:
  static constexpr int kCellBits = 6;
  // Odd, and more than the columns that positions can span, so each cell has a number of its own.
  static constexpr int kRowStride = 2053;

  struct alignas(32) Entry {
    Box box;
    int cell = 0;
    std::uint32_t owner = 0;
    std::uint32_t next = 0;  // Entry 0 ends a chain.
  };

  static int cell_at(int x, int y) { return (y >> kCellBits) * kRowStride + (x >> kCellBits); }

  [[gnu::always_inline]] static void for_each_cell(const Box& box, auto&& visit) {
    const int last_column = (box.right >> kCellBits) - (box.left >> kCellBits);
    const int last = cell_at(box.right, box.top);
    int cell = cell_at(box.left, box.bottom);
    for (int row_end = cell + last_column;; ++cell) {
      visit(cell);
      if (cell == last) {
        return;
      }
      if (cell == row_end) {
        row_end += kRowStride;
        cell = row_end - last_column - 1;
      }
    }
  }

  // Two boxes may share several cells. They meet in the one that holds their overlap's bottom-left pixel.
  [[gnu::always_inline]] void search(int cell, const Box& box, auto&& meet) const {
    for (std::uint32_t index = heads_[cell & mask_]; index != 0; index = entries_[index].next) {
      const Entry& entry = entries_[index];
      if (entry.box.overlaps(box) && entry.cell == cell &&
          cell_at(std::max(box.left, entry.box.left), std::max(box.bottom, entry.box.bottom)) == cell) {
        meet(entry.owner);
      }
    }
  }

  std::vector<std::uint32_t> heads_;
  std::uint32_t room_ = 64;
  std::uint32_t used_ = 1;
  std::vector<Entry> entries_ = std::vector<Entry>(room_);
  std::uint32_t mask_ = 0;
};

}  // namespace sortie::sim
