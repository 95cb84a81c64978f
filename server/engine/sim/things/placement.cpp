#include "sim/things/placement.h"

#include "sim/things/wildlife.h"
#include "sim/world/table.h"

namespace sortie::sim {

Thing make_placed(const Stage& stage, const Placement& placement, int y) {
  Thing thing =
      make_thing(stage, stage.find_kind(placement.kind), Vector::of(placement.x, y), placement.side);
  const StagedKind& kind = stage.kinds[thing.kind];
  thing.transform = placement.transform;
  thing.left = placement.territory_left;
  thing.right = placement.territory_right;
  if (thing.category == Category::Balloon) {
    thing.left = placement.x;
    // As in Sopwith, every balloon starts with its sprite's very first frame.
    thing.picture = kind.picture(-kind.frame);
  } else if (thing.category == Category::Flock) {
    thing.vx = Fixed::of(placement.x < stage.width / 2 ? kFlockSpeed : -kFlockSpeed);
  } else if (thing.category == Category::Prop) {
    thing.picture = kind.picture(0, thing.transform);
    thing.status = placement.alert ? Status::Alert : Status::Dormant;
  }
  return thing;
}

bool is_left_out(const Stage& stage, Category category) {
  return !stage.game().animals && (category == Category::Ox || category == Category::Flock);
}

}  // namespace sortie::sim
