// What a client knows of its match apart from the world: its settings, its phase and who sits where.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "recording/recording.h"
#include "wire/protocol.h"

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
  std::string name;
  bool ready = false;
  // The ticks that were sealed without this seat's input, and whether the latest was one.
  std::uint32_t late_ticks = 0;
  bool late = false;
  std::string id;
  int team = 0;
  std::optional<int> wants_seat;  // Its player has asked to swap with the one there.
};

// A player, who may be away, or a spectator.
struct Member {
  std::string id;
  std::string name;
  int seat = sim::kNone;
  bool waiting = false;  // For a seat in the next round.
  bool muted = false;
  bool away = false;
};

struct Team {
  int number = 0;
  std::string name;
  std::string emblem;
};

// All its text is safe to print.
struct Roster {
  std::string match;
  std::string mission;
  std::string rules;
  wire::MatchPhase phase = wire::MatchPhase::Lobby;
  wire::Pacing pacing = wire::Pacing::Realtime;
  double tick_rate = wire::kDefaultTickRate;
  std::vector<Place> places;  // By seat; empty until the server has answered.
  int spectators = 0;
  bool paused = false;
  // A server of the first release says nothing of the rest.
  std::vector<Member> members;
  std::vector<Team> teams;  // Empty under free-for-all.
  std::string host;         // A member's id; empty if nobody gives the orders.
  std::string goal;
  std::optional<wire::Time> starts_at;  // When the countdown ends.
  bool closed = false;                  // To all who have not been in the match.
  std::uint32_t round = 0;              // From 0.
  std::vector<std::string> playlist;

  // Empty for a seat that the server has said nothing of.
  [[nodiscard]] Place place_at(int seat) const {
    return seat >= 0 && seat < std::ssize(places) ? places[seat] : Place{};
  }
  // Null if there is none.
  [[nodiscard]] const Member* find_member(std::string_view id) const;
  // By its name, in any letter case. Throws std::invalid_argument, naming those that there are.
  [[nodiscard]] const Team& team_named(std::string_view name) const;
  [[nodiscard]] bool ticking() const { return phase == wire::MatchPhase::Running && !paused; }
};

// `now` is when it came. Throws wire::ProtocolError.
Roster read_roster(const v1::Roster& message, wire::Time now = {});

recording::Lineup lineup_of(const Roster& roster);

}  // namespace sortie::client
