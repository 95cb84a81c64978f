// What it means for things to touch each other and the ground.
#pragma once

#include <optional>

#include "sim/rules/kill_table.h"
#include "sim/world/world.h"

namespace sortie::sim {

// A pixel that is solid in both. Things that the kill table has nothing for, such as two pieces of debris,
// never touch, and nor does a plane that is out.
std::optional<Pixel> contact_point(const World& world, const Thing& a, const Thing& b);

// The most that `is_near_ground` allows.
inline constexpr int kNearGround = 24;

// Sopwith's quick test, which assumes the usual sizes and so excuses some overlaps beside a cliff.
inline bool is_near_ground(const World& world, Pixel corner, Category category) {
  const int half = category == Category::Plane ? 8 : 4;
  return corner.y < world.ground_at(corner.x + half) + 3 * half;
}

std::optional<Pixel> first_buried_pixel(const World& world, const Thing& thing);

// Where a plane, bomb, missile or rocket touches the ground. Other things meet it in their own moves.
inline std::optional<Pixel> ground_contact(const World& world, const Thing& thing) {
  const bool plane = thing.category == Category::Plane && thing.status != Status::Out;
  if (!plane && !bursts_on_contact(thing.category)) return std::nullopt;
  if (!is_near_ground(world, thing.corner(), thing.category)) return std::nullopt;
  return first_buried_pixel(world, thing);
}

}  // namespace sortie::sim
