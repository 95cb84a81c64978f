// How a plane in ordinary flight answers its controls. These parts of the flight model are inline, since
// pilots run them for every tick of every manoeuvre that they try.
#pragma once

#include <array>

#include "sim/mission/stage.h"

namespace sortie::sim {

// A wounded plane does so on every other tick.
constexpr bool answers_controls(bool wounded, Tick tick) { return !wounded || tick % 2 != 0; }

// On these ticks a plane gains or loses one of its speed.
constexpr bool speed_changes_on(Tick tick) { return tick % 4 == 0; }

// What each angle adds to the speed that the throttle asks for: climbing is slow, diving fast.
inline constexpr std::array<int, kAngles> kSlope{0, -1, -2, -3, -4, -3, -2, -1, 0, 1, 2, 3, 4, 3, 2, 1};

// The speed that a plane tends to.
constexpr int steady_speed(const Speeds& speeds, int throttle, int angle) {
  return speeds.min + throttle + kSlope[wrap_angle(angle)];
}

inline int flying_picture(const StagedKind& kind, int angle, bool inverted) {
  const int shown = wrap_angle(inverted ? -angle : angle);
  return kind.picture(shown % 4, static_cast<Transform>(shown / 4 + (inverted ? 4 : 0)));
}

}  // namespace sortie::sim
