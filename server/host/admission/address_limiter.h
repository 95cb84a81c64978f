// A wire::RateLimiter for each address, by the minute.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "wire/rate_limiter.h"

namespace sortie::host {

// From any thread. Once a minute it forgets the addresses that owe nothing, so it holds only recent ones.
class AddressLimiter {
 public:
  // Whether the address has anything left.
  bool allows(const std::string& address, wire::Time now);
  // Spends the cost, even into debt. A minute's worth may be spent at once, and 0 a minute is no limit.
  void charge(const std::string& address, std::int64_t per_minute, wire::Time now, std::int64_t cost = 1);
  // Spends one if there is one. Otherwise it returns how long that will take.
  std::optional<wire::Duration> wait_or_take(const std::string& address, std::int64_t per_minute,
                                             wire::Time now);
  std::size_t size();

 private:
  // It needs the lock.
  wire::RateLimiter& limiter_of(const std::string& address, std::int64_t per_minute, wire::Time now);

  std::mutex mutex_;
  std::map<std::string, wire::RateLimiter> limiters_;
  wire::Time next_sweep_;
};

}  // namespace sortie::host
