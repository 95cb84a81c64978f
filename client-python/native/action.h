// A seat's keys as a row of small choices, which is what learning libraries want, and playing them.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "sim/step.h"

namespace sortie::python {

// Choice 0 presses nothing, and choice n the nth of `keys`.
struct ActionColumn {
  std::string_view name;
  std::array<sim::Input, 2> keys{};

  [[nodiscard]] constexpr int choices() const { return keys[1] == 0 ? 2 : 3; }
};

inline constexpr std::array<ActionColumn, 8> kActionColumns{{
    {"pitch", {sim::input::kPullUp, sim::input::kPushDown}},
    {"throttle", {sim::input::kThrottleUp, sim::input::kThrottleDown}},
    {"flip", {sim::input::kFlip}},
    {"gun", {sim::input::kGun}},
    {"bomb", {sim::input::kBomb}},
    {"missile", {sim::input::kMissile}},
    {"flare", {sim::input::kFlare}},
    {"home", {sim::input::kHome}},
}};

using Action = std::array<std::int64_t, kActionColumns.size()>;

// Throws std::invalid_argument for a choice that its column does not have.
sim::Input keys_of(std::span<const std::int64_t, kActionColumns.size()> action);

// Keys that cancel each other are neither.
Action action_of(sim::Input keys, bool inverted);

// Every seat joins on the first tick, as in `sortie sim`. That is added to `keys`.
void play_tick(sim::World& world, std::span<sim::Input> keys, sim::Scratch& scratch, sim::Events& events);

}  // namespace sortie::python
