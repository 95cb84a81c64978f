// A token bucket: allows so much of something in each period, and a burst to one who has saved up. It is told
// the time, and is not thread-safe.
#pragma once

#include <algorithm>
#include <cstdint>

#include "wire/protocol.h"

namespace sortie::wire {

class RateLimiter {
 public:
  // `amount` in each `period`, refilled evenly, and at most `burst` saved up. It starts full. An amount of 0
  // is no limit.
  constexpr RateLimiter(std::int64_t amount, Duration period, std::int64_t burst)
      : amount_(amount), period_(period), burst_(burst) {}

  // When `take` will next allow this cost, which must be no more than the burst.
  [[nodiscard]] Time ready_at(std::int64_t cost = 1) const {
    if (amount_ == 0 || cost <= granted_) return {};
    return full_at_ - refill_time(burst_ - (cost - granted_));
  }
  [[nodiscard]] bool allows(Time now, std::int64_t cost = 1) const { return now >= ready_at(cost); }

  // Spends the cost if it is allowed, and otherwise nothing.
  bool take(Time now, std::int64_t cost = 1) {
    if (!allows(now, cost)) return false;
    charge(now, cost);
    return true;
  }

  // Spends it even into debt, for a cost that is known only afterwards.
  void charge(Time now, std::int64_t cost = 1) {
    const std::int64_t free = std::min(cost, granted_);
    granted_ -= free;
    full_at_ = std::max(full_at_, now) + refill_time(cost - free);
  }

  // An allowance on top of the rate, which is spent first and which the burst does not cap.
  void grant(std::int64_t amount) { granted_ += amount; }

  // A full one is as good as new, so a table of them may forget it.
  [[nodiscard]] bool full(Time now) const { return now >= full_at_; }

 private:
  // In floating point, since nanoseconds of work times nanoseconds of period overflow 64 bits.
  [[nodiscard]] Duration refill_time(std::int64_t cost) const {
    if (amount_ == 0) return {};
    return std::chrono::duration_cast<Duration>(period_ * static_cast<double>(cost) / amount_);
  }

  std::int64_t amount_;
  Duration period_;
  std::int64_t burst_;
  std::int64_t granted_ = 0;
  Time full_at_;
};

}  // namespace sortie::wire
