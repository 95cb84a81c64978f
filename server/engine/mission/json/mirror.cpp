#include "mission/json/mirror.h"

#include "mission/named.h"

namespace sortie::mission {
namespace {

// 1 and 2 face each other, as do 3 and 4, and so on.
int facing_side(int side) {
  if (side == sim::kNeutral) return side;
  return side % 2 == 1 ? side + 1 : side - 1;
}

// A left-right mirror is half a turn and then upside down, and a second reflection undoes the first.
sim::Transform mirror_transform(sim::Transform transform) {
  return static_cast<sim::Transform>(static_cast<int>(transform) ^ static_cast<int>(sim::Transform::Mirror));
}

}  // namespace

Mirror::Mirror(const sim::Mission& mission) : map_width_(static_cast<int>(mission.ground.size())) {
  for (const sim::Kind& kind : mission.kinds) {
    // A target is centred on its untransformed frame, whichever way it is turned.
    const FrameSize size = frame_size(mission, kind);
    kinds_[kind.name] = {size.width, kind.category == sim::Category::Target ? size.width : size.height};
  }
}

Mirror::Widths Mirror::widths_of(const std::string& kind) const {
  const auto found = kinds_.find(kind);
  return found == kinds_.end() ? Widths{} : found->second;
}

void Mirror::move_across(auto& item, int width, int territory_width) const {
  item.x = across(item.x, width);
  item.side = facing_side(item.side);
  if (item.territory_left == 0 && item.territory_right == 0) return;
  const int left = across(item.territory_right, territory_width);
  item.territory_right = across(item.territory_left, territory_width);
  item.territory_left = left;
}

sim::Runway Mirror::image_of(sim::Runway runway) const {
  move_across(runway, widths_of("plane").upright, 1);
  runway.faces_left = !runway.faces_left;
  return runway;
}

// A flock turns by its left edge, so its territory moves with its width.
sim::Placement Mirror::image_of(sim::Placement thing) const {
  const Widths widths = widths_of(thing.kind);
  const int width = static_cast<int>(thing.transform) % 2 == 1 ? widths.turned : widths.upright;
  move_across(thing, width, width);
  thing.transform = mirror_transform(thing.transform);
  return thing;
}

// A wall runs between pixels, where a pool is made of them.
sim::Wall Mirror::image_of(sim::Wall wall) const {
  wall.x1 = across(wall.x1, 0);
  wall.x2 = across(wall.x2, 0);
  return wall;
}

sim::Pool Mirror::image_of(const sim::Pool& pool) const {
  return {.left = across(pool.right, 1), .right = across(pool.left, 1), .surface = pool.surface};
}

sim::Zone Mirror::image_of(sim::Zone zone) const {
  const int left = across(zone.right, 1);
  zone.right = across(zone.left, 1);
  zone.left = left;
  zone.side = facing_side(zone.side);
  return zone;
}

}  // namespace sortie::mission
