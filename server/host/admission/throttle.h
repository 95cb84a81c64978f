// Holds one connection to a rate of messages. Every tick played earns one more, so that a lockstep player may
// answer as fast as its match runs.
#pragma once

#include <cstdint>

#include "sim/core/ids.h"
#include "wire/terms.h"

namespace sortie::net {

class Throttle {
 public:
  // A client may save up for this long.
  static constexpr int kBurstSeconds = 10;

  // `rate` is a second, and 0 is no limit. `tick` is how far the client's match has got, here and below.
  Throttle(int rate, wire::Time now, sim::Tick tick = 0);

  // Throws wire::ProtocolError if the message is one too many.
  void count(wire::Time now, sim::Tick tick = 0);

 private:
  int rate_;
  double saved_;
  std::uint64_t earned_ = 0;
  wire::Time time_;
  sim::Tick tick_;
};

}  // namespace sortie::net
