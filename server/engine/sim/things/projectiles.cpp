#include "sim/things/projectiles.h"

#include "sim/damage/explode.h"

namespace sortie::sim {
namespace {

constexpr int kMissileCeiling = 100;  // above the sky

// Shots, flares and debris end on the ground or a wall with no word from the kill table.
[[gnu::always_inline]] inline Fate advance_until_it_lands(Step& step, Thing& thing) {
  if (try_to_advance(step.world, thing) && !is_underground(step.world, thing)) return Fate::Stays;
  explode_after_moves(step, thing);
  return Fate::Leaves;
}

Fate leave_below_the_map(const Thing& thing) { return thing.y.whole() < 0 ? Fate::Leaves : Fate::Stays; }

void point_along_course(const World& world, Thing& thing) {
  const int heading = octant(thing.velocity());
  thing.picture = world.kind_of(thing).picture(heading % 2, static_cast<Transform>(heading / 2));
}

}  // namespace

Fate move_shot(Step& step, Thing& shot) {
  if (--shot.timer <= 0 || advance_until_it_lands(step, shot) == Fate::Leaves ||
      shot.y.whole() >= step.stage.mission().sky) {
    return Fate::Leaves;
  }
  shot.status = shot.timer == 1 ? Status::Spent : Status::Active;
  return Fate::Stays;
}

Fate move_bomb(Step& step, Thing& bomb) {
  apply_drop(bomb);
  point_along_course(step.world, bomb);
  advance_or_hit_wall(step, bomb);
  return leave_below_the_map(bomb);
}

Fate move_missile(Step& step, Thing& missile) {
  if (missile.status == Status::Falling) {
    apply_drop(missile);
    missile.angle = wrap_angle(missile.angle + 1);
    advance_or_hit_wall(step, missile);
  } else {
    advance_or_hit_wall(step, missile);
    if (--missile.timer <= 0 || missile.y.whole() >= step.stage.mission().sky + kMissileCeiling) {
      missile.status = Status::Falling;
      ++missile.timer;
    }
  }
  missile.picture =
      step.world.kind_of(missile).picture(missile.angle % 4, static_cast<Transform>(missile.angle / 4));
  return leave_below_the_map(missile);
}

Fate move_flare(Step& step, Thing& flare) {
  apply_drop(flare);
  flare.picture = step.world.kind_of(flare).picture(flare.timer % 2);
  return advance_until_it_lands(step, flare);
}

Fate move_debris(Step& step, Thing& piece) {
  const bool pilot = piece.frame == 0;
  if (timer_rings(piece, kDebrisDropTicks))
    apply_gravity(piece, pilot ? step.stage.speeds.min : kTerminalSpeed);
  return advance_until_it_lands(step, piece);
}

Fate move_rocket(Step& step, Thing& rocket) {
  if (--rocket.timer <= 0) {
    explode_after_moves(step, rocket);
    return Fate::Leaves;
  }
  point_along_course(step.world, rocket);
  advance_or_hit_wall(step, rocket);
  return Fate::Stays;
}

}  // namespace sortie::sim
