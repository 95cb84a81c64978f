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

// Whether a plane, target, balloon, ox or prop can be hurt at present by those to blame.
bool can_be_hurt(const World& world, const Thing& victim, SeatSet blame);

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
