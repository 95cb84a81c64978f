#include "sim/flight/weapons.h"

#include "sim/flight/motion.h"
#include "sim/world/table.h"

namespace sortie::sim {
namespace {

// Quarters of a pixel.
constexpr int kBombRack = 40;
constexpr int kMissileRack = 64;
constexpr int kFlareRack = 10;

Thing launched_by(const Stage& stage, int kind, const Thing& launcher, Vector position, Vector velocity) {
  Thing weapon = make_thing(stage, kind, position, launcher.side);
  weapon.set_velocity(velocity);
  weapon.seat = launcher.seat;
  weapon.source = launcher.id;
  weapon.blame = SeatSet::of(launcher.seat);
  return weapon;
}

// Where a bomb, missile or flare starts: `quarters` of a pixel from the plane's middle, at an angle.
Vector rack(const Thing& plane, int angle, int quarters) {
  constexpr int kInset = 4;
  constexpr int kScale = 4 * kUnit;
  return Vector::of(plane.x.whole() + kInset + floor_div(quarters * cosine(angle), kScale),
                    plane.y.whole() - kInset + floor_div(quarters * sine(angle), kScale));
}

constexpr Vector whole_parts(Vector velocity) { return {velocity.x.floor(), velocity.y.floor()}; }

}  // namespace

Thing make_shot(const Stage& stage, int kind, const Thing& shooter, Vector velocity) {
  constexpr int kBasketDrop = 4;
  constexpr int kEdgeStep = 2;
  const Picture& picture = stage.pictures[shooter.picture];
  const Pixel next_corner = pixel_of(advanced(stage, shooter.position(), shooter.velocity()));
  const Vector outwards = Vector::of(velocity.x.whole() < 0 ? -kEdgeStep : kEdgeStep,
                                     velocity.y.whole() < 0 ? -kEdgeStep : kEdgeStep);
  const auto hits_shooter = [&](Vector start) {
    const Pixel next = pixel_of(advanced(stage, start, velocity));
    return picture.solid(next.x - next_corner.x, next_corner.y - next.y);
  };

  const int drop = picture.height / 2 + (shooter.category == Category::Balloon ? kBasketDrop : 0);
  Vector start = shooter.position() + Vector::of(picture.width / 2, -drop);
  // The count only matters at the very end of the number range, where the start can go no further.
  for (int steps = 0; steps < kMaxFrameSide && hits_shooter(start); ++steps) start = start + outwards;
  return launched_by(stage, kind, shooter, start, velocity);
}

Thing make_gun_shot(const Stage& stage, const Thing& plane, const FiringPose& pose) {
  Thing shooter = plane;
  shooter.set_velocity(pose.velocity);
  const int kind = stage.loadouts[plane.seat].gun.kind;
  return make_shot(stage, kind, shooter, polar(pose.speed + stage.kinds[kind].launch_speed, pose.angle));
}

Thing make_bomb(const Stage& stage, const Thing& plane, const FiringPose& pose) {
  const int belly = pose.angle + (pose.inverted ? kUp : kDown);
  const int kind = stage.loadouts[plane.seat].bomb.kind;
  return launched_by(stage, kind, plane, rack(plane, belly, kBombRack),
                     polar(stage.kinds[kind].launch_speed, belly) + whole_parts(pose.velocity));
}

Thing make_missile(const Stage& stage, const Thing& plane, const FiringPose& pose) {
  const int kind = stage.loadouts[plane.seat].missile.kind;
  Thing missile = launched_by(stage, kind, plane, rack(plane, pose.angle, kMissileRack),
                              polar(stage.kinds[kind].launch_speed, pose.angle));
  missile.angle = pose.angle;
  return missile;
}

Thing make_flare(const Stage& stage, const Thing& plane, const FiringPose& pose) {
  const int astern = pose.angle + (pose.inverted ? 6 : 10);
  const int kind = stage.loadouts[plane.seat].flare.kind;
  return launched_by(stage, kind, plane, rack(plane, astern, kFlareRack),
                     polar(stage.kinds[kind].launch_speed, astern) + whole_parts(pose.velocity));
}

}  // namespace sortie::sim
