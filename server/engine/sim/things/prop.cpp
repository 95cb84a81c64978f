#include "sim/things/prop.h"

#include "sim/damage/explode.h"
#include "sim/things/guns.h"
#include "sim/world/ground.h"
#include "sim/world/table.h"

namespace sortie::sim {
namespace {

constexpr int kHighestStep = 4;  // pixels that it can climb in a tick
constexpr Fixed kFriction = Fixed::of(1);

// The y at which it would stand on the ground at x.
Fixed resting_y(const World& world, const Thing& prop, Fixed x) {
  const Picture& picture = world.picture_of(prop);
  return Fixed::of(highest_ground(world, x.whole(), x.whole() + picture.width - 1) + picture.height);
}

bool stands_still(const World& world, const Thing& prop) {
  const StagedKind& kind = world.kind_of(prop);
  return prop.velocity() == Vector{} && !walks(kind, prop) &&
         (kind.floats || prop.y == resting_y(world, prop, prop.x));
}

// What has nothing to wake up for is never really dormant.
bool is_animated(const StagedKind& kind, const Thing& prop) {
  return kind.frame_ticks > 0 &&
         (prop.status == Status::Alert || (prop.status == Status::Dormant && !can_act(kind)));
}

Fixed slowed(Fixed speed) { return speed - std::clamp(speed, -kFriction, kFriction); }

void walk(const StagedKind& kind, Thing& prop) {
  if (prop.left < prop.right && (prop.x.whole() < prop.left || prop.x.whole() > prop.right))
    prop.transform = prop.x.whole() < prop.left ? Transform::None : Transform::Mirror;
  prop.vx = faces_left(prop) ? -kind.speed : kind.speed;
}

void apply_forces(const World& world, Thing& prop) {
  const StagedKind& kind = world.kind_of(prop);
  if (kind.floats) {
    prop.vy = slowed(prop.vy);
  } else if (prop.y > resting_y(world, prop, prop.x) || prop.vy > Fixed{}) {
    prop.vy = std::max(prop.vy - Fixed::of(1), Fixed::of(-kTerminalSpeed));
    return;
  }
  if (walks(kind, prop) && magnitude(prop.vx.raw) <= kind.speed.raw)
    walk(kind, prop);
  else
    prop.vx = slowed(prop.vx);
}

// Sideways it is the leading edge that meets a wall, and downwards the foot.
bool meets_wall(const World& world, const Thing& prop, Vector shift) {
  const Vector centre = world.centre_of(prop);
  const Vector half = world.half_size(prop);
  const Vector edge{half.x * sign(shift.x.raw), -half.y * sign(shift.y.raw)};
  return runs_into_any_wall(world, centre, centre + shift + edge);
}

void slide(const World& world, Thing& prop) {
  if (prop.vx != Fixed{}) {
    const Fixed x = advanced(*world.stage, prop.position(), prop.velocity()).x;
    const bool cliff = resting_y(world, prop, x) >
                       std::max(prop.y, resting_y(world, prop, prop.x)) + Fixed::of(kHighestStep);
    if (x != prop.x + prop.vx || cliff || meets_wall(world, prop, {prop.vx, {}}))
      turn_back(world, prop);
    else
      prop.x = x;
  }
  if (prop.vy != Fixed{} && meets_wall(world, prop, {{}, prop.vy})) prop.vy = {};
  prop.y += prop.vy;
  if (const Fixed floor = resting_y(world, prop, prop.x); prop.y <= floor) {
    prop.y = floor;
    prop.vy = std::max(prop.vy, Fixed{});
  }
}

}  // namespace

bool prop_is_at_rest(const World& world, const Thing& prop) {
  const StagedKind& kind = world.kind_of(prop);
  const bool busy = prop.status == Status::Fused || prop.status == Status::Spent ||
                    prop.status == Status::Carried || is_animated(kind, prop) ||
                    (prop.status == Status::Alert && kind.weapon_kind != kNone);
  return !busy && stands_still(world, prop);
}

MoveResult move_prop(TickContext& ctx, Thing& prop) {
  const World& world = ctx.world;
  const StagedKind& kind = world.kind_of(prop);
  if (prop.status == Status::Carried) return MoveResult::Stays;  // It follows its plane, at the tick's end.
  if (prop.status == Status::Spent) {
    if (kind.first_wreck_picture == kNone) return MoveResult::Leaves;
    prop.status = Status::Wreck;
  }
  if (is_animated(kind, prop) && timer_expires(prop, kind.frame_ticks))
    prop.frame = (prop.frame + 1) % kind.frames;
  show_standing(ctx.stage, prop,
                prop.status == Status::Wreck ? kind.wreck_picture(0, prop.transform)
                                             : kind.picture(prop.frame, prop.transform));

  if (!stands_still(world, prop)) {
    apply_forces(world, prop);
    if (!kind.floats || prop.velocity() != Vector{}) slide(world, prop);
  }
  if (prop.status == Status::Alert && kind.weapon_kind != kNone && (world.tick + 1) % kind.fire_period == 0)
    try_to_fire(ctx, prop);
  if (prop.status == Status::Fused && --prop.timer <= 0) {
    explode_after_moves(ctx, prop);
    mark_dead(ctx.world, prop, Status::Spent);
  }
  return MoveResult::Stays;
}

}  // namespace sortie::sim
