// How much a server lets strangers have. docs/hosting.md lists each limit with its refusal. 0 is no limit.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "mission/cost/tick_cost.h"
#include "sim/mission/game.h"
#include "wire/protocol.h"

namespace sortie::host {

inline constexpr int kDefaultConnectionsPerAddress = 256;
inline constexpr int kDefaultMatchesPerAddress = 16;
inline constexpr int kDefaultJoinsPerAddress = 600;
inline constexpr int kDefaultRequestMilliseconds = 20'000;
// Loading the page takes up to 80 requests, each on a connection of its own, and a club shares one address.
inline constexpr int kDefaultHttpRequestsPerAddress = 10'000;
inline constexpr int kDefaultTlsHandshakesPerAddress = 12'000;
// Wrong passwords and tokens from one address in a minute.
inline constexpr int kMaxWrongSecrets = 60;

inline constexpr std::uint64_t kMebibyte = std::uint64_t{1} << 20;

struct ServerLimits {
  int connections = 10'000;
  int matches = 2'000;
  // Left empty, these have the defaults above, and loopback is not held to them.
  std::optional<int> connections_per_address;
  std::optional<int> matches_per_address;
  std::optional<int> joins_per_address;           // In a minute.
  std::optional<int> request_milliseconds;        // Spent on one address's visitors in a minute.
  std::optional<int> http_requests_per_address;   // In a minute.
  std::optional<int> tls_handshakes_per_address;  // In a minute.

  wire::Duration hello_time = std::chrono::seconds(10);
  int message_rate = 200;  // A second, besides one for each tick played.
  std::size_t upload_bytes = 2 * kMebibyte;
  sim::Limits mission;  // The most that an uploaded mission may set for itself.
  int tick_cost = sortie::mission::kDefaultMaxTickCost;  // Of its worst tick, in millions of instructions.

  wire::Duration match_time = std::chrono::hours(12);
  std::uint32_t match_ticks = 10'000'000;
  wire::Duration tick_time = std::chrono::milliseconds(50);  // Of CPU, on average.
  std::uint64_t disk_bytes = 10'240 * kMebibyte;
};

// Which finished recordings are deleted, oldest first. 0 keeps them.
struct Retention {
  std::chrono::duration<double> age{};
  std::uint64_t bytes = 0;
};

}  // namespace sortie::host
