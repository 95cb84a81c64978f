#include "sim/world/ground.h"

#include <array>
#include <span>

#include "sim/world/hash.h"
#include "sim/world/table.h"

namespace sortie::sim {
namespace {

constexpr std::array<int, kCraterColumns> kCraterDepths{1, 2, 2, 3, 3, 2, 2, 1};
constexpr int kDeepestDig = 20;  // below the mission's ground

std::span<const std::int16_t> columns_between(const World& world, int left, int right) {
  const int first = std::clamp(left, 0, world.stage->width - 1);
  const int last = std::clamp(right, first, world.stage->width - 1);
  return std::span(world.ground).subspan(first, last - first + 1);
}

}  // namespace

int highest_ground(const World& world, int left, int right) {
  std::int16_t highest = 0;
  for (const std::int16_t height : columns_between(world, left, right)) highest = std::max(highest, height);
  return highest;
}

int lowest_ground(const World& world, int left, int right) {
  return std::ranges::min(columns_between(world, left, right));
}

void dig_crater(World& world, int left) {
  const int first = std::max(left, 0);
  const int last = std::min(left + kCraterColumns, world.stage->width) - 1;
  if (first > last) return;
  const auto stretches_hash = [&] {
    std::uint64_t sum = 0;
    for (int stretch = first / kStretchColumns; stretch <= last / kStretchColumns; ++stretch)
      sum += hash_of_stretch(world, stretch);
    return sum;
  };

  const std::vector<int>& original = world.stage->mission().ground;
  Box changed{first, lowest_ground(world, first, last), last, highest_ground(world, first, last)};
  world.resting_hash -= stretches_hash();
  for (int column = first; column <= last; ++column) {
    world.ground[column] = static_cast<std::int16_t>(std::max(
        {world.ground[column] - kCraterDepths[column - left], original[column] - kDeepestDig, kBedrock}));
  }
  world.resting_hash += stretches_hash();
  changed.top = std::max(changed.top, highest_ground(world, first, last));
  // What has stepped off the map stands on its last column.
  changed.right += last == world.stage->width - 1 ? Blockmap::kCellSize : 0;
  wake_area(world, changed.grown(1));
}

}  // namespace sortie::sim
