#include "client/keys.h"

#include <algorithm>
#include <utility>

namespace sortie::client {
namespace {

// A key that repeats faster than the ticks must not keep the plane rolling long after it is let go.
constexpr int kMaxWaitingFlips = 4;

}  // namespace

void Keys::press(sim::Input bits) {
  const sim::Input down = bits & ~held_;
  if (sim::pressed(down, sim::input::kFlip)) flips_ = std::min(flips_ + 1, kMaxWaitingFlips);
  fresh_ |= down;
  held_ |= bits;
}

void Keys::release(sim::Input bits) { held_ &= ~bits; }

void Keys::tap(sim::Input bits) {
  const sim::Input were_held = held_;
  press(bits);
  held_ = were_held;
}

sim::Input Keys::take() {
  const sim::Input bits = (held_ | std::exchange(fresh_, 0)) & sim::input::kPlayerBits & ~sim::input::kFlip;
  if (flips_ == 0) return bits;
  --flips_;
  return bits | sim::input::kFlip;
}

}  // namespace sortie::client
