#include "sim/collision/contacts.h"

#include "sim/rules/kill_table.h"
#include "sim/world/ground.h"

namespace sortie::sim {

std::optional<Pixel> contact_point(const World& world, const Thing& a, const Thing& b) {
  if (!can_interact(a.category, b.category) || a.status == Status::Out || b.status == Status::Out)
    return std::nullopt;
  return first_common_pixel(world.picture_of(a), a.corner(), world.picture_of(b), b.corner());
}

std::optional<Pixel> first_buried_pixel(const World& world, const Thing& thing) {
  const Pixel corner = thing.corner();
  const Picture& picture = world.picture_of(thing);
  const int right = corner.x + picture.width - 1;
  if (corner.y + picture.solid_box.bottom > highest_ground(world, corner.x, right)) return std::nullopt;
  for (int column = 0; column < picture.width; ++column) {
    const int surface = world.ground_at(corner.x + column);
    if (corner.y < surface || picture.solid(column, corner.y - surface))
      return Pixel{corner.x + column, surface};
  }
  return std::nullopt;
}

}  // namespace sortie::sim
