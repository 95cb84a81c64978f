// Lines against walls and ground, by exact integer tests. A line may be up to 4096 pixels long.
#pragma once

#include <algorithm>
#include <cstddef>

#include "sim/world/world.h"

namespace sortie::sim {

// The pixels that a line passes through are in this box.
constexpr Box box_around(Vector from, Vector to) {
  return {std::min(from.x, to.x).whole(), std::min(from.y, to.y).whole(), std::max(from.x, to.x).whole(),
          std::max(from.y, to.y).whole()};
}

bool wall_stands(const World& world, std::size_t wall);

// Whether neither ground nor a wall lies between two points. A wall that the line only touches does not
// count.
bool can_see(const World& world, Vector from, Vector to);

// Whether something that moves along the line runs into the wall. Arriving on it counts; leaving it does not.
bool runs_into(const Wall& wall, Vector from, Vector to);
bool runs_into_any_wall(const World& world, Vector from, Vector to);

// The point, or if it is on or under the ground the one just above it. A fresh crater counts as filled, or
// its rim would shield everything from the bomb that dug it.
Vector above_ground(const World& world, Vector point);

}  // namespace sortie::sim
