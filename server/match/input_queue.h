// One seat's inputs, from when they arrive, early or late, until each has been sealed into a tick.
#pragma once

#include <array>
#include <cstdint>

#include "sim/core/ids.h"
#include "sim/world/input.h"
#include "wire/protocol.h"

namespace sortie::match {

class InputQueue {
 public:
  // `next` is the next tick to be sealed.
  explicit InputQueue(sim::Tick next) : next_(next) {}
  InputQueue() = default;

  // Inputs that name the same tick add up, and each bit counts once. Throws wire::ProtocolError if the tick
  // is beyond the horizon.
  void add(sim::Tick tick, sim::Input bits);

  // Forgets every key that is held, owed or queued. Inputs that have come still count as having come.
  void release_all_keys();

  // Whether the input for the next tick has come.
  [[nodiscard]] bool ready() const { return (slot(next_) & kReceived) != 0; }

  // The bits for the next tick, which then is past: its own input, or else whatever was being held, and any
  // presses that came too late for theirs.
  sim::Input seal();

 private:
  // A bit that no player can send.
  static constexpr sim::Input kReceived = sim::input::kJoin;
  // The ticks ahead, and as many behind so that a repeated input is known for one.
  static constexpr std::uint32_t kWindow = 2 * wire::kInputHorizonTicks;

  [[nodiscard]] sim::Input& slot(sim::Tick tick) { return window_[tick % kWindow]; }
  [[nodiscard]] sim::Input slot(sim::Tick tick) const { return window_[tick % kWindow]; }
  void add_late(sim::Tick tick, sim::Input bits, sim::Input unseen);
  sim::Input pay_owed(sim::Input bits);

  sim::Tick next_ = 0;
  std::array<sim::Input, kWindow> window_{};
  sim::Input held_ = 0;
  sim::Tick held_tick_ = 0;  // The newest input that is no longer ahead, which `held_` comes from.
  std::array<std::uint8_t, 16> owed_{};  // By bit: late presses still to be made.
};

}  // namespace sortie::match
