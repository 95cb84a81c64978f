// What one part of a decision may spend, so that no mission can make its bots slow.
#pragma once

#include <algorithm>
#include <cstdint>

#include "sim/world/world.h"

namespace sortie::pilot {

class Allowance {
 public:
  explicit Allowance(int steps) : left_(steps) {}

  // False once it is gone.
  [[nodiscard]] bool spend(std::int64_t steps = 1) { return (left_ -= steps) >= 0; }
  [[nodiscard]] bool is_gone() const { return left_ < 0; }

  // Calls `visit(thing)` for what is in the blockmap's cells under an area, at a step for each cell and
  // thing. It visits all of them or none, so the order of the chains cannot matter.
  bool search(const sim::World& world, const sim::Box& area, auto&& visit) {
    const sim::Box cells = world.blockmap.cells_under(area);
    const int count = std::max(cells.right - cells.left + 1, 0) * std::max(cells.top - cells.bottom + 1, 0);
    if (!spend(count)) return false;
    // In a small world there is no need to count them first.
    if (std::ssize(world.things) > left_ && world.blockmap.work_to_search(area) - count > left_)
      return spend(left_ + 1);
    const sim::Thing* const things = world.things.data();
    world.blockmap.for_each_under(area, [&](std::uint32_t slot) {
      --left_;
      visit(things[slot]);
    });
    return true;
  }

  // Pays for comparing a picture with another, or with the ground.
  [[nodiscard]] bool spend_on(const sim::Picture& picture) {
    return spend(picture.height * picture.words_per_row);
  }

 private:
  std::int64_t left_;
};

// Calls `visit(thing)` for what is awake, which takes in every shot, bomb, bird and piece of debris. Those
// are in no index, so in a crowd a pilot does not watch for them.
void for_each_awake(const sim::World& world, auto&& visit) {
  constexpr std::size_t kCrowd = 4096;
  if (world.awake.size() > kCrowd) return;
  const sim::Thing* const things = world.things.data();
  for (const std::uint32_t slot : world.awake) visit(things[slot]);
}

}  // namespace sortie::pilot
