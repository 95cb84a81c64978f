#include "sim/world/sight.h"

#include <utility>

#include "sim/world/ground.h"

namespace sortie::sim {
namespace {

// On which side of the wall's line a point lies: 1, -1, or 0 if on it.
int side_of_wall(const Wall& wall, Vector point) {
  return sign(std::int64_t{wall.x2 - wall.x1} * (std::int64_t{point.y.raw} - Fixed::of(wall.y1).raw) -
              std::int64_t{wall.y2 - wall.y1} * (std::int64_t{point.x.raw} - Fixed::of(wall.x1).raw));
}

int side_of_line(Vector from, Vector to, Vector point) {
  const Vector along = to - from;
  return sign(along.x.raw * (std::int64_t{point.y.raw} - from.y.raw) -
              along.y.raw * (std::int64_t{point.x.raw} - from.x.raw));
}

// Negative if the wall's ends are on opposite sides of the line, 0 if one is on it.
int straddle(const Wall& wall, Vector from, Vector to) {
  return side_of_line(from, to, Vector::of(wall.x1, wall.y1)) *
         side_of_line(from, to, Vector::of(wall.x2, wall.y2));
}

bool crosses(const Wall& wall, Vector from, Vector to) {
  return side_of_wall(wall, from) * side_of_wall(wall, to) < 0 && straddle(wall, from, to) < 0;
}

bool any_standing_wall(const World& world, Vector from, Vector to, auto&& blocks) {
  const Stage& stage = *world.stage;
  return stage.has_walls && stage.walls.any_near(box_around(from, to), [&](int wall) {
    return blocks(stage.mission().walls[wall], from, to) && wall_stands(world, wall);
  });
}

// The line is tested at the middle of each column between the two that hold its ends. It clears a whole span
// of columns if its lowest point there clears the highest of them.
bool ground_hides(const World& world, Vector from, Vector to) {
  constexpr int kSpanColumns = 64;
  if (std::min(from.y, to.y) >= Fixed::of(world.stage->highest_ground)) return false;
  if (from.x > to.x) std::swap(from, to);
  const Vector along = to - from;
  const auto passes_under = [&](int column, int height) {
    const std::int64_t run = std::int64_t{column} * Fixed::kOne + Fixed::kOne / 2 - from.x.raw;
    const std::int64_t rise = std::int64_t{height} * Fixed::kOne - from.y.raw;
    return along.y.raw * run < rise * along.x.raw;
  };
  for (int first = from.x.whole() + 1; first < to.x.whole(); first += kSpanColumns) {
    const int last = std::min(first + kSpanColumns, to.x.whole()) - 1;
    if (!passes_under(along.y > Fixed{} ? first : last, highest_ground(world, first, last))) continue;
    for (int column = first; column <= last; ++column)
      if (passes_under(column, world.ground_at(column))) return true;
  }
  return false;
}

}  // namespace

bool wall_stands(const World& world, std::size_t wall) {
  return !std::ranges::binary_search(world.broken_walls, static_cast<int>(wall));
}

bool can_see(const World& world, Vector from, Vector to) {
  return !any_standing_wall(world, from, to, crosses) && !ground_hides(world, from, to);
}

bool runs_into(const Wall& wall, Vector from, Vector to) {
  const int start = side_of_wall(wall, from);
  return start != 0 && start != side_of_wall(wall, to) && straddle(wall, from, to) <= 0;
}

// Kept out of the flattened moves, which saves 2% of a tick; see move_each.
[[gnu::noinline]] bool runs_into_any_wall(const World& world, Vector from, Vector to) {
  return any_standing_wall(world, from, to, runs_into);
}

Vector above_ground(const World& world, Vector point) {
  constexpr int kCraterDepth = 3;
  if (point.y.whole() > world.stage->highest_ground) return point;
  const int column = point.x.whole();
  const int rim = highest_ground(world, column - kCraterColumns, column + kCraterColumns);
  const int surface = std::min(rim, world.ground_at(column) + kCraterDepth);
  return point.y > Fixed::of(surface) ? point : Vector{point.x, Fixed::of(surface + 1)};
}

}  // namespace sortie::sim
