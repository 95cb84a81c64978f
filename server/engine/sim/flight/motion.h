// The pieces of motion that everything airborne shares.
#pragma once

#include "sim/world/world.h"

namespace sortie::sim {

inline constexpr int kTerminalSpeed = 10;  // pixels a tick
inline constexpr int kDropTicks = 5;       // between a bomb's steps of gravity
inline constexpr int kShotLife = 10;       // ticks
inline constexpr int kBurnTicks = 50;      // of a missile or a rocket
inline constexpr int kFlareClimbTicks = 20;
inline constexpr int kDebrisDropTicks = 3;
inline constexpr int kBirdFlapTicks = 4;
inline constexpr int kFlockFlapTicks = 5;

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

// Counts the timer down. When it runs out, winds it up to `period` again and returns true.
constexpr bool timer_rings(Thing& thing, int period) {
  if (--thing.timer > 0) return false;
  thing.timer = period;
  return true;
}

// How bombs, flares and burnt-out missiles fall.
constexpr void apply_drop(Thing& thing) {
  if (timer_rings(thing, kDropTicks)) apply_gravity(thing, kTerminalSpeed);
}

}  // namespace sortie::sim
