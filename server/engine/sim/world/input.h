// What one seat does on one tick. The bits are Sopwith's, and act on every tick that they are set.
#pragma once

#include <cstdint>

namespace sortie::sim {

using Input = std::uint16_t;

namespace input {
inline constexpr Input kThrottleUp = 1;
inline constexpr Input kThrottleDown = 2;
inline constexpr Input kPullUp = 4;
inline constexpr Input kPushDown = 8;
inline constexpr Input kFlip = 16;
inline constexpr Input kGun = 32;
// Swaps pull up and push down while the plane is inverted.
inline constexpr Input kScreenPitch = 64;
inline constexpr Input kBomb = 256;
// While it is held, a plane that passes near its runway lands. Steering there is a pilot's job.
inline constexpr Input kHome = 512;
inline constexpr Input kGiveUp = 2048;
inline constexpr Input kMissile = 4096;
inline constexpr Input kFlare = 8192;
// Set by the server alone, on the tick that a player takes or leaves the seat.
inline constexpr Input kJoin = 16384;
inline constexpr Input kLeave = 32768;

// All that a player may send.
inline constexpr Input kPlayerBits = kThrottleUp | kThrottleDown | kPullUp | kPushDown | kFlip | kGun |
                                     kScreenPitch | kBomb | kHome | kGiveUp | kMissile | kFlare;
}  // namespace input

constexpr bool pressed(Input bits, Input any_of) { return (bits & any_of) != 0; }

}  // namespace sortie::sim
