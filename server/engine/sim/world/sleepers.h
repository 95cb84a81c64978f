// Where the sleeping things are, kept so that what is awake can rule them out without reading their rows.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

#include "sim/world/blockmap.h"

namespace sortie::sim {

// A thing that wakes stays here until it moves. It overlaps none of the others, and so need not search.
class Sleepers {
 public:
  Sleepers() = default;
  explicit Sleepers(int width) : tops_((width >> kStripBits) + 1, kNoTop), last_strip_(width >> kStripBits) {}

  // The thing must overlap none of the others. `cell` is the blockmap's for its centre.
  void add(std::uint32_t slot, const Box& box, Pixel centre, int cell) {
    if (slot >= boxes_.size()) grow_to(slot + 1);
    boxes_[slot] = box;
    cells_[slot] = cell;
    margin_ = std::max(
        {margin_, centre.x - box.left, box.right - centre.x, centre.y - box.bottom, box.top - centre.y});
    ceiling_ = std::max(ceiling_, box.top);
    const auto top = static_cast<std::int16_t>(std::clamp<int>(box.top, kNoTop, kHighestTop));
    for (std::size_t strip = strip_at(box.left - kReach); strip <= strip_at(box.right); ++strip)
      tops_[strip] = std::max(tops_[strip], top);
  }

  // The strips stay as they are: one that is too high only costs a search.
  void remove(std::uint32_t slot) {
    if (slot < boxes_.size()) boxes_[slot] = kNoBox;
  }

  [[nodiscard]] bool has(std::uint32_t slot) const {
    return slot < boxes_.size() && boxes_[slot].left != kNoBox.left;
  }
  // A centre can cross into another cell, out of the search's reach, while the box stays where it is.
  [[nodiscard]] bool has(std::uint32_t slot, const Box& box, int cell) const {
    return slot < boxes_.size() && boxes_[slot] == box && cells_[slot] == cell;
  }

  // False for most of what is awake, which flies above them all.
  [[nodiscard]] bool may_touch(const Box& box) const {
    if (box.bottom > ceiling_) return false;
    for (int x = box.left; box.bottom > tops_[strip_at(x)]; x += kReach + 1)
      if (x + kReach >= box.right) return false;
    return true;
  }

  // Calls `visit(slot)` for each that overlaps the box. The blockmap must hold them all.
  void for_each_overlapping(const Blockmap& blockmap, Box box, auto&& visit) {
    if (boxes_.size() < blockmap.slots()) grow_to(blockmap.slots());
    const Box* const boxes = boxes_.data();
    blockmap.for_each_under(box.grown(margin_), [&](std::uint32_t slot) {
      if (boxes[slot].overlaps(box)) [[unlikely]]
        visit(slot);
    });
  }

 private:
  static constexpr int kStripBits = 3;
  // A strip also answers for this many columns to its right, so one look settles a narrow box.
  static constexpr int kReach = 16;
  static constexpr std::int16_t kNoTop = std::numeric_limits<std::int16_t>::min();
  static constexpr std::int16_t kHighestTop = std::numeric_limits<std::int16_t>::max();
  static constexpr Box kNoBox{.left = std::numeric_limits<int>::max()};  // It overlaps nothing.

  void grow_to(std::size_t slots) {
    boxes_.resize(slots, kNoBox);
    cells_.resize(slots);
  }

  [[nodiscard]] std::size_t strip_at(int x) const {
    const std::size_t strip = static_cast<unsigned>(x) >> kStripBits;
    if (strip > last_strip_) [[unlikely]]
      return x < 0 ? 0 : last_strip_;
    return strip;
  }

  std::vector<Box> boxes_;          // by slot
  std::vector<int> cells_;          // by slot
  std::vector<std::int16_t> tops_;  // by strip of columns: the highest that a sleeper has been there
  std::size_t last_strip_ = 0;
  int margin_ = 0;                                 // No pixel of a sleeper is further from its centre.
  int ceiling_ = std::numeric_limits<int>::min();  // the highest of all
};

}  // namespace sortie::sim
