// What a recording holds besides worlds, in the terms that its writer and its readers share.
#pragma once

#include <cstdint>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "sim/world/input.h"
#include "sim/world/schedule.h"

namespace sortie::recording {

inline constexpr std::uint32_t kFormatVersion = 1;
inline constexpr std::string_view kExtension = ".sortie";

// Which match it is. None of this affects play, and text that was read may be anything: print it with care.
struct Label {
  std::string match;
  std::string match_id;
  double tick_rate = 0;      // 0 if it was not played against a clock.
  std::int64_t started = 0;  // Unix time; 0 if not known.
  std::map<std::string, std::string> properties;

  bool operator==(const Label&) const = default;
};

// Who has the seats. The lists are by seat; a writer fills up those that are short.
struct Lineup {
  std::vector<std::string> names;
  std::vector<std::uint32_t> late_ticks;
  std::vector<std::string> ids;  // Empty for the server's bots, and for clients that have none.
  sim::SeatSet away;             // Kept for a player who has dropped out, and who may still win.

  bool operator==(const Lineup&) const = default;
};

// What went into one tick.
struct TickInputs {
  std::vector<sim::Input> inputs;  // By seat; those beyond the end press nothing.
  sim::SeatSet late;               // Their input had not come in time.
  sim::SeatSet autopilot;          // The server's autopilot or bots flew them.
  sim::Schedule schedule;          // A writer keeps only what names this tick.

  bool operator==(const TickInputs&) const = default;
};

struct Chat {
  sim::Tick tick = 0;  // The number of ticks played by then.
  int seat = sim::kNone;
  std::string name;
  std::string text;

  bool operator==(const Chat&) const = default;
};

// Where a recording stops being the match that it claims to be.
struct Flaw {
  enum class Kind : std::uint8_t {
    Cut,       // The file ends in the middle of a chunk.
    Damaged,   // A chunk fails its checksum, or makes no sense.
    Mismatch,  // The file is sound, but playing its inputs gives something else than it says.
  };
  Kind kind = Kind::Damaged;
  sim::Tick tick = 0;        // The ticks before this one are good.
  std::uint64_t offset = 0;  // Of the chunk, in bytes.
  std::string message;       // One printable line with all of the above, and the cause.
};

// Bytes that cannot be played at all. what() starts with their source's name, and is safe to print.
class BadRecording : public std::runtime_error {
 public:
  BadRecording(std::string_view name, std::string_view cause);
};

}  // namespace sortie::recording
