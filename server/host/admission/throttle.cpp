#include "host/admission/throttle.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "wire/framing.h"

namespace sortie::net {

Throttle::Throttle(int rate, wire::Time now, sim::Tick tick)
    : rate_(rate), saved_(1.0 * rate * kBurstSeconds), time_(now), tick_(tick) {}

void Throttle::count(wire::Time now, sim::Tick tick) {
  if (rate_ == 0) return;
  const std::chrono::duration<double> passed = now - std::exchange(time_, now);
  saved_ = std::min(saved_ + passed.count() * rate_, 1.0 * rate_ * kBurstSeconds);
  earned_ += tick >= tick_ ? tick - tick_ : tick;  // A rematch starts from 0.
  tick_ = tick;
  if (earned_ > 0) {
    --earned_;
  } else if (--saved_ < 0) {
    throw wire::ProtocolError(
        v1::Error::TOO_FAST,
        fmt::format("a client may send {} messages a second, and one for each tick", rate_));
  }
}

}  // namespace sortie::net
