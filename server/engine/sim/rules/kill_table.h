// The kill table: what a hit does to its victim. There is one for both rulesets, and it only reads.
#pragma once

#include "sim/world/event.h"
#include "sim/world/world.h"

namespace sortie::sim {

Result judge(const World& world, const Thing& victim, const Thing& cause);

// Whether the table has an entry for the pair, either way round.
bool can_interact(Category a, Category b);

// For a hit by the ground or a wall.
Result judge_obstacle(const World& world, const Thing& victim);

inline bool is_protected(const World& world, const Thing& thing) {
  return thing.category == Category::Plane && world.seats[thing.seat].protection > 0;
}

// Whether hurting it would be friendly fire. A pilot's own plane is never safe from that pilot.
bool is_a_friend(const Stage& stage, const Thing& victim, SeatSet blame);

// Whether a plane, target, balloon, ox or prop can be hurt at present by those to blame.
inline bool can_be_hurt(const World& world, const Thing& victim, SeatSet blame) {
  const StagedKind& kind = world.kind_of(victim);
  if (!is_alive(victim) || !kind.shootable) return false;
  if (victim.frame == kind.immune_frame && victim.category == Category::Prop) return false;
  if (victim.seat != kNone && (world.winners.contains(victim.seat) || is_protected(world, victim)))
    return false;
  return world.stage->game().friendly_fire || !is_a_friend(*world.stage, victim, blame);
}

// Whether somebody pays if this kills an animal.
bool is_culpable(const World& world, const Thing& cause);

constexpr bool bursts_on_contact(Category category) {
  return category == Category::Bomb || category == Category::Missile || category == Category::Rocket;
}

constexpr bool is_animal(Category category) { return category == Category::Ox || category == Category::Bird; }

// The results that somebody can be to blame for.
constexpr bool is_injury(Result result) {
  return result == Result::Heavy || result == Result::Light || result == Result::Dent ||
         result == Result::Hurt || result == Result::Destroy || result == Result::Strike;
}

}  // namespace sortie::sim
