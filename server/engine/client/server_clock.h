// Works out when the server seals each tick of a realtime match, and so when an input must leave to be there
// in time.
#pragma once

#include <array>
#include <cstddef>

#include "sim/core/ids.h"
#include "wire/protocol.h"

namespace sortie::client {

class ServerClock {
 public:
  // Forgets the ticks seen so far, but not the round trip. The server has yet to seal `next`.
  void restart(sim::Tick next, wire::Duration period, wire::Time now);

  void note_tick(sim::Tick tick, wire::Time now);
  void note_round_trip(wire::Duration sample);

  [[nodiscard]] wire::Duration round_trip() const { return round_trip_; }
  [[nodiscard]] wire::Duration period() const { return period_; }

  // When the news of this tick should come, if nothing holds it up.
  [[nodiscard]] wire::Time arrival(sim::Tick tick) const { return origin_ + period_ * tick; }
  // The last safe moment to send the input for this tick.
  [[nodiscard]] wire::Time departure(sim::Tick tick) const;
  // The first tick from `earliest` on that an input sent now could still reach.
  [[nodiscard]] sim::Tick first_reachable(sim::Tick earliest, wire::Time now) const;

 private:
  // Delay only ever makes a tick later, so the earliest of the recent ones tells the server's schedule best.
  // Old ones are forgotten, because clocks drift and routes change.
  std::array<wire::Time, 32> origins_{};
  std::size_t oldest_ = 0;
  wire::Time origin_;  // When tick 0 would have come.
  wire::Duration period_ = wire::tick_period(wire::kDefaultTickRate);

  bool measured_ = false;
  wire::Duration round_trip_{};
  wire::Duration jitter_{};
};

}  // namespace sortie::client
