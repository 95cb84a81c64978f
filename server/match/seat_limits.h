// A rate limit for each seat, and one for all the spectators together. They are the match's and not a
// connection's, or a client would get more by connecting again.
#pragma once

#include <map>

#include "wire/rate_limiter.h"

namespace sortie::match {

class SeatLimits {
 public:
  explicit SeatLimits(wire::RateLimiter limit) : limit_(limit) {}

  // `seat` is sim::kNone for a spectator.
  bool take(int seat, wire::Time now) { return by_seat_.try_emplace(seat, limit_).first->second.take(now); }

 private:
  wire::RateLimiter limit_;
  std::map<int, wire::RateLimiter> by_seat_;
};

}  // namespace sortie::match
