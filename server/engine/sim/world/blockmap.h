// Doom's blockmap: a grid of cells, each with a chain of the things whose centre is in it, the most
// recently linked first. Things are named by their slot, and slot 0 ends a chain.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "sim/core/geometry.h"
#include "sim/core/ids.h"
#include "sim/core/square.h"

namespace sortie::sim {

class Blockmap {
 public:
  static constexpr int kCellBits = 7;
  static constexpr int kCellSize = 1 << kCellBits;

  // The square that a blast measures to. It is kept here so that a search seldom has to read a thing's row.
  struct Shape {
    Vector centre;
    Fixed radius;

    bool operator==(const Shape&) const = default;
  };

  Blockmap() = default;
  // Covers at least this many pixels.
  Blockmap(int width, int height);

  // The cell that holds a pixel, or kNone outside the grid.
  [[nodiscard]] int cell_at(Pixel pixel) const {
    const int column = pixel.x >> kCellBits;
    const int row = pixel.y >> kCellBits;
    const auto below = [](int index, int count) {
      return static_cast<unsigned>(index) < static_cast<unsigned>(count);
    };
    return below(column, columns_) && below(row, rows_) ? cell(column, row) : kNone;
  }
  // The columns and rows of the grid that an area of pixels touches; empty if it touches none.
  [[nodiscard]] Box cells_under(const Box& area) const {
    return {.left = std::max(area.left >> kCellBits, 0),
            .bottom = std::max(area.bottom >> kCellBits, 0),
            .right = std::min(area.right >> kCellBits, columns_ - 1),
            .top = std::min(area.top >> kCellBits, rows_ - 1)};
  }
  [[nodiscard]] int cell(int column, int row) const { return row * columns_ + column; }

  // Puts a thing at the front of the chain for its centre, or outside the grid in no chain. Unless
  // `to_front` is set, one that is in the right chain already keeps its place.
  void link(std::uint32_t slot, const Shape& shape, bool to_front);
  // The same for a thing that has been linked before, and has only moved.
  void shift(std::uint32_t slot, Vector centre, bool to_front) {
    links_[slot].square.move_to(centre);
    rechain(slot, centre, to_front);
  }
  // The thing keeps its successor, so a walk that is standing on it can go on.
  void unlink(std::uint32_t slot);

  // One more than the highest slot that has been linked.
  [[nodiscard]] std::size_t slots() const { return links_.size(); }
  [[nodiscard]] std::uint32_t front(int cell) const { return cells_[cell].front; }
  [[nodiscard]] std::uint32_t successor(std::uint32_t slot) const { return links_[slot].next; }
  [[nodiscard]] const Square& square(std::uint32_t slot) const { return links_[slot].square; }
  [[nodiscard]] Shape shape(std::uint32_t slot) const {
    return {square(slot).centre(), square(slot).radius()};
  }
  [[nodiscard]] int cell_of(std::uint32_t slot) const {
    return slot < links_.size() ? links_[slot].cell : kNone;
  }

  // Whether each chain holds just the things whose cell it is, linked alike in both directions.
  [[nodiscard]] bool chains_are_intact() const;

  // The cells under an area plus the things in them: what it costs to search there.
  [[nodiscard]] std::int64_t work_to_search(const Box& area) const;

  // Calls `visit(slot)` for the things in the cells under an area, lowest row first. It must not relink them.
  void for_each_under(const Box& area, auto&& visit) const {
    const Box range = cells_under(area);
    if (range.left > range.right || range.bottom > range.top) return;
    const Link* const links = links_.data();
    const Cell* const last = &cells_[cell(range.right, range.top)];
    const Cell* each = &cells_[cell(range.left, range.bottom)];
    const std::ptrdiff_t across = range.right - range.left;
    for (const Cell* row_end = each + across;; ++each) {
      for (std::uint32_t slot = each->front; slot != 0; slot = links[slot].next) visit(slot);
      if (each != row_end) continue;
      if (each == last) return;
      row_end += columns_;
      each = row_end - across - 1;
    }
  }

 private:
  struct Cell {
    std::uint32_t front = 0;
    std::uint32_t population = 0;
  };
  struct alignas(32) Link {
    Square square;
    std::uint32_t next = 0;
    std::uint32_t previous = 0;
    int cell = kNone;
  };

  void rechain(std::uint32_t slot, Vector centre, bool to_front) {
    const Link& entry = links_[slot];
    const int home = cell_at(pixel_of(centre));
    if (home != entry.cell || home == kNone || (to_front && entry.previous != 0)) push_front(slot, home);
  }
  void push_front(std::uint32_t slot, int home);

  int columns_ = 0;
  int rows_ = 0;
  std::vector<Cell> cells_;
  std::vector<Link> links_;
};

}  // namespace sortie::sim
