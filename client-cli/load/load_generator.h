// Fake players for measuring a server. Each gets a replica's ticks and answers every one, but simulates
// nothing, so that one thread can play thousands.
#pragma once

#include <cstdint>
#include <functional>

#include "host/transport/address.h"
#include "wire/protocol.h"

namespace sortie::cli {

struct LoadPlan {
  net::Address server;
  int matches = 100;
  int seats = 4;  // As many as the server's matches have.
  // Each match is made as the page's Fly now makes it: one player on a WebSocket, and bots in the other
  // seats.
  bool fly_now = false;
  wire::Duration length = std::chrono::seconds(10);
  // Called once every player is getting ticks, as the measuring starts.
  std::function<void()> on_steady = [] {};

  [[nodiscard]] int players() const { return fly_now ? matches : matches * seats; }
};

struct LoadReport {
  std::uint64_t ticks = 0;  // Received, by all the players together.
  std::uint64_t bytes = 0;
  // How long after its time a tick came. A player's earliest tick sets the schedule, and the generator's own
  // delays count too, so the server's are no longer than these.
  wire::Duration median_lateness{};
  wire::Duration p99_lateness{};
  wire::Duration worst_lateness{};
};

// Throws std::runtime_error if a player is refused or dropped, or a match is not realtime, never starts or
// ends.
LoadReport apply_load(const LoadPlan& plan);

}  // namespace sortie::cli
