// Where the sleeping things are, kept so that what is awake can rule them out without reading their rows.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "sim/core/geometry.h"

namespace sortie::sim {

class Sleepers {
 public:
  Sleepers() = default;
  explicit Sleepers(int width) : strips_((width >> kStripBits) + 1), last_strip_(width >> kStripBits) {}

  void add(std::uint32_t slot, const Box& box) {
    if (slot >= boxes_.size()) boxes_.resize(slot + 1, kAwake);
    boxes_[slot] = box;
    ceiling_ = std::max(ceiling_, box.top);
    for (Strip& strip : strips_near(box)) strip = {std::max(strip.top, box.top), strip.sleepers + 1};
  }

  // A strip is lowered only once it is empty: one that is too high only costs a search.
  void remove(std::uint32_t slot) {
    for (Strip& strip : strips_near(boxes_[slot]))
      strip = strip.sleepers == 1 ? Strip{} : Strip{strip.top, strip.sleepers - 1};
    boxes_[slot] = kAwake;
  }

  // False for most of what is awake, which flies above them all.
  [[nodiscard]] bool may_touch(const Box& box) const {
    if (box.bottom > ceiling_) return false;
    for (int x = box.left; box.bottom > strips_[strip_at(x)].top; x += kReach + 1)
      if (x + kReach >= box.right) return false;
    return true;
  }

  [[nodiscard]] bool overlaps(std::uint32_t slot, const Box& box) const {
    return slot < boxes_.size() && boxes_[slot].overlaps(box);
  }

 private:
  static constexpr int kStripBits = 3;
  // A strip also answers for this many columns to its right, so one look settles a narrow box.
  static constexpr int kReach = 16;
  static constexpr Box kAwake{.left = std::numeric_limits<int>::max()};

  struct Strip {
    int top = std::numeric_limits<int>::min();  // of the highest sleeper
    int sleepers = 0;
  };

  [[nodiscard]] std::size_t strip_at(int x) const {
    const std::size_t strip = static_cast<unsigned>(x) >> kStripBits;
    if (strip > last_strip_) [[unlikely]]
      return x < 0 ? 0 : last_strip_;
    return strip;
  }

  std::span<Strip> strips_near(const Box& box) {
    return {&strips_[strip_at(box.left - kReach)], &strips_[strip_at(box.right)] + 1};
  }

  std::vector<Box> boxes_;  // by slot
  std::vector<Strip> strips_;
  std::size_t last_strip_ = 0;
  int ceiling_ = std::numeric_limits<int>::min();  // no sleeper has ever been higher
};

}  // namespace sortie::sim
