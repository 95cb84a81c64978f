// The pieces of motion that several categories share.
#pragma once

#include "sim/world/table.h"

namespace sortie::sim {

inline constexpr int kTerminalSpeed = 10;  // pixels a tick

// Nothing leaves the map sideways: it slides along the edge.
inline Vector advanced(const Stage& stage, Vector position, Vector velocity) {
  Fixed x{wrapping_add(position.x.raw, velocity.x.raw)};
  if (static_cast<std::uint32_t>(x.raw) > static_cast<std::uint32_t>(stage.right_edge.raw)) [[unlikely]]
    x = std::clamp(position.x + velocity.x, Fixed{}, stage.right_edge);
  return {x, position.y + velocity.y};
}

inline void advance(const Stage& stage, Thing& thing) {
  thing.set_position(advanced(stage, thing.position(), thing.velocity()));
}

// What is already sinking loses one of its sideways speed; then it sinks one faster, up to the limit.
constexpr void apply_gravity(Thing& thing, int limit) {
  if (thing.vy.whole() < 0) thing.vx.raw -= sign(thing.vx.whole()) * Fixed::kOne;
  if (thing.vy.whole() > -limit) thing.vy.raw -= Fixed::kOne;
}

// Counts the timer down. When it runs out, resets it to `period` and returns true.
constexpr bool timer_expires(Thing& thing, int period) {
  if (--thing.timer > 0) return false;
  thing.timer = period;
  return true;
}

// How bombs, flares and burnt-out missiles fall.
constexpr void apply_drop(Thing& thing) {
  if (timer_expires(thing, kDropTicks)) apply_gravity(thing, kTerminalSpeed);
}

// A weapon's kind may pull it down evenly. For a bomb or a flare, that is instead of `apply_drop`.
constexpr void apply_own_gravity(const Kind& kind, Thing& weapon) {
  constexpr Fixed kFastestFall = Fixed::of(-30);
  if (weapon.vy > kFastestFall) weapon.vy -= kind.gravity;
}

inline bool walks(const StagedKind& kind, const Thing& prop) {
  return prop.status == Status::Alert && kind.speed > Fixed{};
}

// Stops a prop's sideways motion, and turns it round if it was walking that way.
inline void turn_back(const World& world, Thing& prop) {
  if (walks(world.kind_of(prop), prop))
    prop.transform = prop.vx > Fixed{} ? Transform::Mirror : Transform::None;
  prop.vx = {};
}

}  // namespace sortie::sim
