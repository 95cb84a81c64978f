#include "sim/things/wildlife.h"

#include "sim/world/ground.h"

namespace sortie::sim {
namespace {

void flap(const World& world, Thing& flier, int period) {
  if (timer_expires(flier, period)) {
    flier.frame = 1 - flier.frame;
    flier.picture = world.kind_of(flier).picture(flier.frame);
  }
}

bool path_is_blocked(const World& world, const Thing& bird) {
  constexpr int kLookAhead = 19;
  constexpr int kHeadroom = 10;
  const int left = bird.x.whole() - (bird.vx.whole() < 0 ? kLookAhead : 0);
  const int right = left + kLookAhead;
  return left < 0 || right >= world.stage->width ||
         highest_ground(world, left, right) > bird.y.whole() + kHeadroom;
}

[[gnu::noinline]] void veer(const World& world, Thing& bird) {
  bird.set_velocity({Fixed::of(static_cast<int>(world.tick % 8) - 4), -bird.vy});
  if (path_is_blocked(world, bird)) bird.vx = -bird.vx;
  bird.timer = kBirdFlapTicks;
  bird.status = Status::Active;
}

}  // namespace

MoveResult move_ox(TickContext& ctx, Thing& ox) {
  const StagedKind& kind = ctx.world.kind_of(ox);
  ox.picture =
      ox.status == Status::Active ? kind.picture(0, ox.transform) : kind.wreck_picture(0, ox.transform);
  return MoveResult::Stays;
}

MoveResult move_flock(TickContext& ctx, Thing& flock) {
  flap(ctx.world, flock, kFlockFlapTicks);
  if (flock.x.whole() < flock.left)
    flock.vx = Fixed::of(kFlockSpeed);
  else if (flock.x.whole() > flock.right)
    flock.vx = Fixed::of(-kFlockSpeed);
  advance(ctx.stage, flock);
  return MoveResult::Stays;
}

MoveResult move_bird(TickContext& ctx, Thing& bird) {
  if (bird.status == Status::Startled)
    veer(ctx.world, bird);
  else
    flap(ctx.world, bird, kBirdFlapTicks);
  advance(ctx.stage, bird);
  if (bird.y.whole() >= ctx.stage.mission().sky || is_underground(ctx.world, bird)) {
    bird.y -= bird.vy;
    bird.status = Status::Startled;
  }
  return MoveResult::Stays;
}

}  // namespace sortie::sim
