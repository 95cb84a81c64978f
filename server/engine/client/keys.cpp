#include "client/keys.h"

#include <algorithm>

namespace sortie::client {
namespace {

// Enough for the throttle's whole range. With more, a key that is hammered would act long after it is let go.
constexpr int kMaxWaitingPresses = 4;

// With its opposite, which would cancel it in the same tick.
sim::Input axis_of(sim::Input key) {
  using namespace sim::input;
  for (const sim::Input axis : {sim::Input{kThrottleUp | kThrottleDown}, sim::Input{kPullUp | kPushDown}})
    if (sim::pressed(key, axis)) return axis;
  return key;
}

}  // namespace

void Keys::press(sim::Input bits) {
  const sim::Input down = bits & ~held_ & sim::input::kPlayerBits;
  for (sim::Input key = 1; key != 0; key <<= 1U)
    if (sim::pressed(down, key) && std::ranges::count(presses_, key) < kMaxWaitingPresses)
      presses_.push_back(key);
  held_ |= bits;
}

void Keys::release(sim::Input bits) { held_ &= ~bits; }

void Keys::tap(sim::Input bits) {
  const sim::Input were_held = held_;
  press(bits);
  held_ = were_held;
}

sim::Input Keys::take() {
  sim::Input pressed = 0;
  sim::Input axes = 0;
  for (auto key = presses_.begin(); key != presses_.end();) {
    if (sim::pressed(axes, *key)) {
      ++key;
      continue;
    }
    pressed |= *key;
    axes |= axis_of(*key);
    key = presses_.erase(key);
  }
  return pressed | (held_ & ~axes & sim::input::kPlayerBits & ~sim::input::kFlip);
}

}  // namespace sortie::client
