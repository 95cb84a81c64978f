// The moves of everything that is fired, dropped or blown off. They are inline for the loop over things.
#pragma once

#include "sim/damage/explode.h"
#include "sim/things/advance.h"

namespace sortie::sim {

inline constexpr int kMissileCeiling = 100;  // above the sky

// Shots, flares and debris end on the ground or a wall without going through the kill table.
inline MoveResult advance_until_impact(TickContext& ctx, Thing& thing) {
  if (try_to_advance(ctx.world, thing) && !is_underground(ctx.world, thing)) return MoveResult::Stays;
  explode_after_moves(ctx, thing);
  return MoveResult::Leaves;
}

inline MoveResult leave_below_the_map(const Thing& thing) {
  return thing.y.whole() < 0 ? MoveResult::Leaves : MoveResult::Stays;
}

inline void point_along_course(const World& world, Thing& thing) {
  const int heading = octant(thing.velocity());
  thing.picture = world.kind_of(thing).picture(heading % 2, static_cast<Transform>(heading / 2));
}

inline MoveResult move_shot(TickContext& ctx, Thing& shot) {
  if (--shot.timer <= 0 || advance_until_impact(ctx, shot) == MoveResult::Leaves ||
      shot.y.whole() >= ctx.stage.mission().sky) {
    return MoveResult::Leaves;
  }
  shot.status = shot.timer == 1 ? Status::Spent : Status::Active;
  return MoveResult::Stays;
}

inline MoveResult move_bomb(TickContext& ctx, Thing& bomb) {
  if (ctx.world.kind_of(bomb).gravity == Fixed{}) apply_drop(bomb);
  point_along_course(ctx.world, bomb);
  advance_or_hit_wall(ctx, bomb);
  return leave_below_the_map(bomb);
}

inline MoveResult move_missile(TickContext& ctx, Thing& missile) {
  if (missile.status == Status::Falling) {
    apply_drop(missile);
    missile.angle = wrap_angle(missile.angle + 1);
    advance_or_hit_wall(ctx, missile);
  } else {
    advance_or_hit_wall(ctx, missile);
    if (--missile.timer <= 0 || missile.y.whole() >= ctx.stage.mission().sky + kMissileCeiling) {
      missile.status = Status::Falling;
      ++missile.timer;
    }
  }
  missile.picture =
      ctx.world.kind_of(missile).picture(missile.angle % 4, static_cast<Transform>(missile.angle / 4));
  return leave_below_the_map(missile);
}

inline MoveResult move_flare(TickContext& ctx, Thing& flare) {
  if (ctx.world.kind_of(flare).gravity == Fixed{})
    apply_drop(flare);
  else
    timer_expires(flare, kDropTicks);
  flare.picture = ctx.world.kind_of(flare).picture(flare.timer % 2);
  return advance_until_impact(ctx, flare);
}

inline MoveResult move_debris(TickContext& ctx, Thing& piece) {
  const bool pilot = piece.frame == 0;
  if (timer_expires(piece, kDebrisDropTicks))
    apply_gravity(piece, pilot ? ctx.stage.speeds.min : kTerminalSpeed);
  return advance_until_impact(ctx, piece);
}

inline MoveResult move_rocket(TickContext& ctx, Thing& rocket) {
  if (--rocket.timer <= 0) {
    explode_after_moves(ctx, rocket);
    return MoveResult::Leaves;
  }
  point_along_course(ctx.world, rocket);
  advance_or_hit_wall(ctx, rocket);
  return MoveResult::Stays;
}

}  // namespace sortie::sim
