// Oxen, flocks and birds.
#pragma once

#include "sim/things/advance.h"

namespace sortie::sim {

inline constexpr int kFlockSpeed = 2;

MoveResult move_ox(TickContext& ctx, Thing& ox);

// Turns a startled bird away.
void veer(const World& world, Thing& bird);

// The rest is inline for the loop over things.

inline void flap(const World& world, Thing& flier, int period) {
  if (timer_expires(flier, period)) {
    flier.frame = 1 - flier.frame;
    flier.picture = world.kind_of(flier).picture(flier.frame);
  }
}

inline MoveResult move_flock(TickContext& ctx, Thing& flock) {
  flap(ctx.world, flock, kFlockFlapTicks);
  if (flock.x.whole() < flock.left)
    flock.vx = Fixed::of(kFlockSpeed);
  else if (flock.x.whole() > flock.right)
    flock.vx = Fixed::of(-kFlockSpeed);
  advance(ctx.stage, flock);
  return MoveResult::Stays;
}

inline MoveResult move_bird(TickContext& ctx, Thing& bird) {
  if (bird.status == Status::Startled)
    veer(ctx.world, bird);
  else
    flap(ctx.world, bird, kBirdFlapTicks);
  advance(ctx.stage, bird);
  const int y = bird.y.whole();
  if (y >= ctx.stage.mission().sky || (y <= ctx.stage.highest_ground && is_underground(ctx.world, bird))) {
    bird.y -= bird.vy;
    bird.status = Status::Startled;
  }
  return MoveResult::Stays;
}

}  // namespace sortie::sim
