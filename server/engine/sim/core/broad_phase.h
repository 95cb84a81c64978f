// The broad phase: finds the overlapping pairs among boxes that all move. Nothing is kept from one search to
// the next, and the work grows with the number of boxes, whatever the size or shape of the space that they
// are in.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/core/geometry.h"

namespace sortie::sim {

struct alignas(32) Body {
  Box box;
  std::uint32_t owner = 0;
};

// Each class has a `search(bodies, probes, on_pair)`. It calls `on_pair(later, earlier)` with the owners of
// every two bodies that overlap, and then of every probe and each body that it overlaps. Probes are not
// tested against each other. The search ends soon after `on_pair` has returned false.

// For a few bodies. Each strip of columns has a word with a bit for every body that reaches into it, so one
// read rules out nearly all of them.
class StripSearch {
 public:
  static constexpr std::size_t kMaxBodies = 64;

  void search(std::span<const Body> bodies, std::span<const Body> probes, auto&& on_pair) {
    const auto report_all = [&](const Body& body, std::uint64_t near) {
      for (; near != 0; near &= near - 1) {
        const Body& other = bodies[static_cast<unsigned>(std::countr_zero(near))];
        // Sharing a strip, they are more often apart in height.
        if (other.box.overlaps_rows(body.box) && other.box.overlaps_columns(body.box) &&
            !on_pair(body.owner, other.owner)) {
          return false;
        }
      }
      return true;
    };
    const std::span strips(strips_);
    std::ranges::fill(strips, 0);
    std::uint64_t bit = 1;
    for (const Body& body : bodies) {
      if (!report_all(body, mark(strips, body.box, bit))) return;
      bit <<= 1;
    }
    for (const Body& probe : probes)
      if (!report_all(probe, mark(strips, probe.box, 0))) return;
  }

 private:
  static constexpr int kStripBits = 5;
  // They repeat along the map. No sprite is wide enough to wrap round to its own strips.
  static constexpr unsigned kStrips = 64;

  // Sets the bits in the box's strips, and returns those that were set before.
  static std::uint64_t mark(std::span<std::uint64_t> strips, const Box& box, std::uint64_t bits) {
    std::uint64_t before = 0;
    const int last = box.right >> kStripBits;
    for (int strip = box.left >> kStripBits;; ++strip) {
      std::uint64_t& word = strips[static_cast<unsigned>(strip) % kStrips];
      before |= word;
      word |= bits;
      if (strip == last) return before;
    }
  }

  std::vector<std::uint64_t> strips_ = std::vector<std::uint64_t>(kStrips);
};

// For any number: a hashed grid.
class GridSearch {
 public:
  void search(std::span<const Body> bodies, std::span<const Body> probes, auto&& on_pair) {
    heads_.assign(std::bit_ceil(2 * bodies.size() + 1), 0);
    entries_.resize(1);
    const std::size_t mask = heads_.size() - 1;
    bool going = true;
    for (auto body = bodies.begin(); body != bodies.end() && going; ++body) {
      for_each_cell(body->box, [&](int cell) {
        std::uint32_t& head = heads_[cell & mask];
        going &= search_cell(cell, head, *body, on_pair);
        entries_.push_back({body->box, cell, body->owner, head});
        head = static_cast<std::uint32_t>(entries_.size() - 1);
      });
    }
    for (auto probe = probes.begin(); probe != probes.end() && going; ++probe) {
      for_each_cell(probe->box,
                    [&](int cell) { going &= search_cell(cell, heads_[cell & mask], *probe, on_pair); });
    }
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

  static void for_each_cell(const Box& box, auto&& visit) {
    const int last_column = (box.right >> kCellBits) - (box.left >> kCellBits);
    const int last = cell_at(box.right, box.top);
    int cell = cell_at(box.left, box.bottom);
    for (int row_end = cell + last_column;; ++cell) {
      visit(cell);
      if (cell == last) return;
      if (cell == row_end) {
        row_end += kRowStride;
        cell = row_end - last_column - 1;
      }
    }
  }

  // Two boxes may share several cells. They are reported in the one that holds their overlap's bottom-left
  // pixel.
  bool search_cell(int cell, std::uint32_t first, const Body& body, auto&& on_pair) const {
    const Box& box = body.box;
    for (std::uint32_t index = first; index != 0; index = entries_[index].next) {
      const Entry& entry = entries_[index];
      if (entry.box.overlaps(box) && entry.cell == cell &&
          cell_at(std::max(box.left, entry.box.left), std::max(box.bottom, entry.box.bottom)) == cell &&
          !on_pair(body.owner, entry.owner)) {
        return false;
      }
    }
    return true;
  }

  std::vector<std::uint32_t> heads_;
  std::vector<Entry> entries_;
};

// Whichever suits the number of bodies.
class OverlapSearch {
 public:
  void search(std::span<const Body> bodies, std::span<const Body> probes, auto&& on_pair) {
    if (bodies.size() <= StripSearch::kMaxBodies)
      few_.search(bodies, probes, on_pair);
    else
      many_.search(bodies, probes, on_pair);
  }

 private:
  StripSearch few_;
  GridSearch many_;
};

}  // namespace sortie::sim
