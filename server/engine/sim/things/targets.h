// The moves of targets and balloons.
#pragma once

#include "sim/things/advance.h"
#include "sim/things/guns.h"

namespace sortie::sim {

MoveResult move_target(TickContext& ctx, Thing& target);

// Inline for the loop over things.
inline MoveResult move_balloon(TickContext& ctx, Thing& balloon) {
  constexpr int kDriftScale = Fixed::kOne / kUnit / 2;  // from a sine to at most half a pixel a tick
  constexpr int kSwayTicks = 7;
  constexpr int kBobTicks = 3;
  const StagedKind& kind = ctx.world.kind_of(balloon);
  if (ctx.stage.targets_fire() && kind.weapon_kind != kNone && ctx.world.tick % kind.fire_period == 0)
    try_to_fire(ctx, balloon);
  const Tick phase = ctx.world.tick + balloon.left;
  const int sway = sine(static_cast<int>(phase / kSwayTicks));
  const int bob = sine(static_cast<int>(phase / kBobTicks));
  balloon.set_velocity({{sway * kDriftScale}, {bob * kDriftScale}});
  advance(ctx.stage, balloon);
  const int lean = magnitude(sway) >= sine(2) ? sign(sway) : 0;
  balloon.picture = kind.picture(1 + lean, balloon.transform);
  return MoveResult::Stays;
}

}  // namespace sortie::sim
