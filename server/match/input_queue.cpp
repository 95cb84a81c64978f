#include "match/input_queue.h"

#include <limits>

#include <fmt/format.h>

#include "wire/controls.h"
#include "wire/framing.h"

namespace sortie::match {

void InputQueue::add(sim::Tick tick, sim::Input bits) {
  if (tick >= next_ && tick - next_ >= wire::kInputHorizonTicks) {
    throw wire::ProtocolError(
        v1::Error::OUT_OF_TURN,
        fmt::format("an input for tick {} is too early: the match is at tick {}, and takes "
                    "inputs for the next {}",
                    tick, next_, wire::kInputHorizonTicks));
  }
  bits &= sim::input::kPlayerBits;
  sim::Input unseen = bits;
  if (tick >= next_ || next_ - tick <= wire::kInputHorizonTicks) {
    unseen &= ~slot(tick);
    slot(tick) |= bits | kReceived;
    bits = slot(tick);
  }
  if (tick < next_) add_late(tick, bits, unseen);
}

// A key that was already held is no new press: it was repeated while its input was missing.
void InputQueue::add_late(sim::Tick tick, sim::Input bits, sim::Input unseen) {
  const sim::Input presses = unseen & ~held_;
  for (std::size_t bit = 0; bit < owed_.size(); ++bit)
    if ((presses >> bit & 1) != 0 && owed_[bit] < std::numeric_limits<std::uint8_t>::max()) ++owed_[bit];
  if (tick >= held_tick_) {
    held_ = bits & wire::kHeldBits;
    held_tick_ = tick;
  }
}

void InputQueue::release_all_keys() {
  for (sim::Input& bits : window_) bits &= kReceived;
  held_ = 0;
  owed_ = {};
}

sim::Input InputQueue::seal() {
  sim::Input bits = held_;
  if (ready()) {
    bits = slot(next_) & ~kReceived;
    held_ = bits & wire::kHeldBits;
    held_tick_ = next_;
  }
  slot(next_ + wire::kInputHorizonTicks) = 0;
  ++next_;
  return pay_owed(bits);
}

// A single press waits for a tick that has none of its own, so that two flips stay two.
sim::Input InputQueue::pay_owed(sim::Input bits) {
  for (std::size_t bit = 0; bit < owed_.size(); ++bit) {
    const auto mask = static_cast<sim::Input>(1U << bit);
    if (owed_[bit] == 0 || sim::pressed(bits, mask & ~wire::kHeldBits)) continue;
    --owed_[bit];
    bits |= mask;
  }
  return bits;
}

}  // namespace sortie::match
