// What a client knows of its match apart from the world: its settings, its phase and who sits where.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "recording/recording.h"
#include "wire/terms.h"

namespace sortie::v1 {
class Roster;
}

namespace sortie::client {

enum class Occupant : std::uint8_t {
  Nobody,
  Player,
  Away,  // A player whose connection dropped. The seat is kept, and the autopilot flies it.
  Bot,   // One of the server's.
};
constexpr auto names(Occupant /*tag*/) { return sim::words("nobody", "player", "away", "bot"); }

struct Place {
  Occupant occupant = Occupant::Nobody;
  std::string name;  // Safe to print.
  bool ready = false;
  // The ticks that were sealed without this seat's input, and whether the latest was one.
  std::uint32_t late_ticks = 0;
  bool late = false;
};

struct Roster {
  // All safe to print.
  std::string match;
  std::string mission;
  std::string rules;
  wire::Phase phase = wire::Phase::Lobby;
  wire::Pacing pacing = wire::Pacing::Realtime;
  double tick_rate = wire::kDefaultTickRate;
  std::vector<Place> places;  // By seat; empty until the server has answered.
  int spectators = 0;
  bool paused = false;  // By an admin.

  // Empty for a seat that the server has said nothing of.
  [[nodiscard]] Place place_at(int seat) const {
    return seat >= 0 && seat < std::ssize(places) ? places[seat] : Place{};
  }
  [[nodiscard]] bool ticking() const { return phase == wire::Phase::Running && !paused; }
};

// Throws wire::ProtocolError.
Roster read_roster(const v1::Roster& message);

recording::Lineup lineup_of(const Roster& roster);

}  // namespace sortie::client
