#include "host/admission/address_limiter.h"

namespace sortie::host {

bool AddressLimiter::allows(const std::string& address, wire::Time now) {
  const std::scoped_lock lock(mutex_);
  const auto found = limiters_.find(address);
  return found == limiters_.end() || found->second.allows(now);
}

void AddressLimiter::charge(const std::string& address, std::int64_t per_minute, wire::Time now,
                            std::int64_t cost) {
  if (per_minute == 0) return;
  const std::scoped_lock lock(mutex_);
  limiter_of(address, per_minute, now).charge(now, cost);
}

std::optional<wire::Duration> AddressLimiter::wait_or_take(const std::string& address,
                                                           std::int64_t per_minute, wire::Time now) {
  if (per_minute == 0) return std::nullopt;
  const std::scoped_lock lock(mutex_);
  wire::RateLimiter& limiter = limiter_of(address, per_minute, now);
  return limiter.take(now) ? std::nullopt : std::optional(limiter.ready_at() - now);
}

wire::RateLimiter& AddressLimiter::limiter_of(const std::string& address, std::int64_t per_minute,
                                              wire::Time now) {
  constexpr wire::Duration kMinute = std::chrono::minutes(1);
  if (now >= next_sweep_) {
    std::erase_if(limiters_, [now](const auto& entry) { return entry.second.full(now); });
    next_sweep_ = now + kMinute;
  }
  return limiters_.try_emplace(address, per_minute, kMinute, per_minute).first->second;
}

std::size_t AddressLimiter::size() {
  const std::scoped_lock lock(mutex_);
  return limiters_.size();
}

}  // namespace sortie::host
