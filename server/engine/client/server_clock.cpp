#include "client/server_clock.h"

#include <algorithm>

namespace sortie::client {
namespace {

// For the timers and schedulers at both ends.
constexpr wire::Duration kSlack = std::chrono::milliseconds(15);
// Past this a plane cannot be flown anyway, and late inputs serve better than a wilder guess.
constexpr wire::Duration kMaxLead = std::chrono::seconds(2);
constexpr int kJitterMargin = 3;

}  // namespace

void ServerClock::restart(sim::Tick next, wire::Duration period, wire::Time now) {
  period_ = period;
  origin_ = now + period - period * next;
  origins_.fill(origin_);
}

void ServerClock::note_tick(sim::Tick tick, wire::Time now) {
  origins_[oldest_] = now - period_ * tick;
  oldest_ = (oldest_ + 1) % origins_.size();
  origin_ = std::ranges::min(origins_);
}

// Smoothed as TCP does it.
void ServerClock::note_round_trip(wire::Duration sample) {
  sample = std::clamp(sample, wire::Duration{}, kMaxLead);
  if (!measured_) {
    measured_ = true;
    round_trip_ = sample;
    jitter_ = sample / 8;
    return;
  }
  jitter_ += (std::chrono::abs(sample - round_trip_) - jitter_) / 4;
  round_trip_ += (sample - round_trip_) / 8;
}

wire::Time ServerClock::departure(sim::Tick tick) const {
  return arrival(tick) - std::min(round_trip_ + kJitterMargin * jitter_ + kSlack, kMaxLead);
}

sim::Tick ServerClock::first_reachable(sim::Tick earliest, wire::Time now) const {
  const wire::Duration missed_by = now + round_trip_ - arrival(earliest);
  return missed_by <= wire::Duration{} ? earliest
                                       : earliest + 1 + static_cast<sim::Tick>(missed_by / period_);
}

}  // namespace sortie::client
