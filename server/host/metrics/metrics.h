// What a server shows of its health and its load. Any thread may read or change any of it.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <string>

#include "wire/protocol.h"

namespace sortie::host {

struct Metrics {
  using Count = std::atomic<std::uint64_t>;

  // The upper bounds of the histogram of lateness, in milliseconds.
  static constexpr std::array<int, 8> kLatenessBounds{1, 2, 5, 10, 20, 50, 100, 500};

  void note_lateness(wire::Duration lateness);

  // Why no match can be created; empty if one can.
  [[nodiscard]] std::string refusal_reason() const;
  // The same, or why one would be better off on another server.
  [[nodiscard]] std::string unready_reason() const;
  // In Prometheus's text format, with the process's own memory, time and descriptors.
  [[nodiscard]] std::string to_prometheus() const;

  std::atomic<bool> draining = false;
  std::atomic<bool> disk_full = false;

  Count connections = 0;
  Count connections_accepted = 0;
  Count accept_failures = 0;
  Count http_requests_refused = 0;
  Count tls_handshakes_refused = 0;
  Count reloads_failed = 0;
  Count matches = 0;
  Count matches_opened = 0;
  Count matches_failed = 0;
  std::atomic<int> matches_in_background = 0;
  Count matches_slowed = 0;
  Count matches_overrun = 0;
  Count ticks = 0;
  std::array<Count, kLatenessBounds.size() + 1> ticks_by_lateness{};
  Count late_microseconds = 0;
  Count match_nanoseconds = 0;
  Count recording_bytes = 0;
  Count recordings_failed = 0;
  Count recordings_lost = 0;
  Count storage_failures = 0;
  Count storage_faults = 0;  // Those of the failures that still last.
  Count recordings_deleted = 0;
  std::array<Count, 32> refusals{};  // By v1::Error::Code.
};

}  // namespace sortie::host
