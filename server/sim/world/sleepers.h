// Where the sleeping things are, kept so that what is awake can rule them out without reading their rows.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

#include "sim/core/geometry.h"

namespace sortie::sim {

class Sleepers {
 public:
  Sleepers() = default;
  explicit Sleepers(int width)
      : skyline_((width >> kStripBits) + 1, kNowhere), last_strip_(width >> kStripBits) {}

  // The strips to its left are raised too, so that a narrow box need only ask about its own left edge.
  void add(std::uint32_t slot, const Box& box) {
    if (slot >= boxes_.size()) {
      boxes_.resize(slot + 1, kAwake);
    }
    boxes_[slot] = box;
    for (unsigned strip = strip_at(std::max(box.left - kNarrow, 0));
         strip <= strip_at(std::max(box.right, 0)); ++strip) {
      skyline_[strip] = std::max(skyline_[strip], box.top);
    }
  }

  // The skyline is never lowered: one that is too high only costs a search.
  void remove(std::uint32_t slot) { boxes_[slot] = kAwake; }

  // False for most of what is awake, which flies above them all.
  [[nodiscard]] bool may_touch(const Box& box) const {
    return box.bottom <= skyline_[strip_at(box.left)] || box.right - box.left > kNarrow || box.left < 0;
  }

  [[nodiscard]] bool overlaps(std::uint32_t slot, const Box& box) const {
    return slot < boxes_.size() && boxes_[slot].overlaps(box);
  }

 private:
  static constexpr int kStripBits = 3;
  static constexpr int kNarrow = 16;  // pixels
  static constexpr int kNowhere = std::numeric_limits<int>::min();
  static constexpr Box kAwake{.left = std::numeric_limits<int>::max()};

  [[nodiscard]] unsigned strip_at(int x) const {
    return std::min(static_cast<unsigned>(x) >> kStripBits, last_strip_);
  }

  std::vector<Box> boxes_;    // by slot
  std::vector<int> skyline_;  // the top of the highest in each strip of columns
  unsigned last_strip_ = 0;
};

}  // namespace sortie::sim
