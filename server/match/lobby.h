// Decides when a round that is waiting for its players starts, so that nobody can hold it up.
#pragma once

#include <optional>

#include "match/seating.h"
#include "wire/rate_limiter.h"

namespace sortie::match {

class Lobby {
 public:
  // Once more than half of those with a say are ready, and once exactly half are.
  static constexpr wire::Duration kCountdown = std::chrono::seconds(10);
  static constexpr wire::Duration kLongCountdown = std::chrono::seconds(60);
  // A person who drops keeps its say for this long, so that reloading a page does not start the round.
  static constexpr wire::Duration kAwayGrace = std::chrono::seconds(30);

  // For a new round, or new settings.
  void reopen();
  void order_start() { ordered_ = true; }

  // These two give `now` if the round is to start, and otherwise when to ask again.
  wire::Time start_time(const Seating& seating, wire::Time now);
  // After a restart it goes on once all are back, or `regroup` after the first.
  wire::Time resume_time(const Seating& seating, wire::Duration regroup, wire::Time now);

  // When the round starts whoever is not ready, or wire::kNever.
  [[nodiscard]] wire::Time countdown_end() const { return countdown_end_; }

 private:
  wire::RateLimiter starts_{1, std::chrono::seconds(1), 20};  // Each makes a file.
  bool ordered_ = false;
  wire::Time countdown_end_ = wire::kNever;
  wire::Time regroup_end_ = wire::kNever;
};

}  // namespace sortie::match
