// Decides when a round that is waiting for its players starts.
#pragma once

#include "match/round.h"
#include "match/seating.h"
#include "wire/rate_limiter.h"

namespace sortie::match {

class Lobby {
 public:
  // `now` if the round is to start, and otherwise when to ask again.
  wire::Time start_time(const Round& round, const Seating& seating, const Timeouts& timeouts, wire::Time now);

 private:
  wire::RateLimiter starts_{1, std::chrono::seconds(1), 20};  // Each makes a file.
  wire::Time resume_deadline_ = wire::kNever;
};

}  // namespace sortie::match
