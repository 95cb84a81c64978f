// The words and numbers that both ends of a connection agree on. docs/protocol.md explains each.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "sim/core/fields.h"

namespace sortie::wire {

inline constexpr std::uint32_t kProtocolVersion = 1;

// Matches and clients never read a clock: they are told the time.
using Time = std::chrono::steady_clock::time_point;
using Duration = std::chrono::steady_clock::duration;
inline constexpr Time kNever = Time::max();

enum class Pacing : std::uint8_t {
  Realtime,  // Never waits.
  Lockstep,  // Waits for every player, and so runs as fast as they answer.
};
constexpr auto names(Pacing /*tag*/) { return sim::words("realtime", "lockstep"); }

enum class MatchPhase : std::uint8_t { Lobby, Running, Ended };
constexpr auto names(MatchPhase /*tag*/) { return sim::words("lobby", "running", "ended"); }

// What a client may show in its hello. Any may be empty.
struct Credentials {
  std::string password;
  std::string create_token;
  std::string admin_token;
  std::string secret;  // Who the client is.
};

inline constexpr double kDefaultTickRate = 10;
inline constexpr double kMinTickRate = 0.1;
inline constexpr double kMaxTickRate = 10'000;

constexpr Duration tick_period(double tick_rate) {
  return std::chrono::duration_cast<Duration>(std::chrono::duration<double>(1 / tick_rate));
}

inline constexpr std::size_t kMaxFrameBytes = std::size_t{64} << 10;
// Of a message that travels in pieces, to a client.
inline constexpr std::size_t kMaxDownloadBytes = std::size_t{128} << 20;

inline constexpr std::string_view kDefaultMatch = "main";
inline constexpr std::size_t kMaxMatchNameBytes = 64;
inline constexpr std::size_t kMaxPlayerNameBytes = 32;
inline constexpr std::size_t kMaxChatBytes = 256;
inline constexpr std::size_t kMaxPasswordBytes = 256;

// An input may name a tick up to this far ahead of the next one to be sealed.
inline constexpr std::uint32_t kInputHorizonTicks = 1024;

inline constexpr Duration kPingInterval = std::chrono::seconds(1);
inline constexpr Duration kDefaultPeerTimeout = std::chrono::seconds(10);
// How long a client waits for a word from the server before it connects again.
inline constexpr Duration kServerTimeout = std::chrono::seconds(5);

}  // namespace sortie::wire
