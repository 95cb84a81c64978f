// All that a match holds, and the changes that touch several of its parts at once: connections that come and
// go, seats that change hands, and one round that follows another. Joining, orders, the roster and saving
// work on it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>

#include "match/access.h"
#include "match/chat.h"
#include "match/connections.h"
#include "match/lobby.h"
#include "match/members.h"
#include "match/pausable_clock.h"
#include "match/playlist.h"
#include "match/round.h"
#include "match/seating.h"
#include "match/services.h"

namespace sortie::match {

struct Session {
  static constexpr std::size_t kMaxEarlierIds = 64;

  Session(std::string match_name, Settings base, Services outside);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  // Sends it who it is, the roster and a keyframe; first the last result, if it has missed that.
  void welcome(Connection& connection, wire::Time now);
  void send_keyframe(Connection& connection, bool after_welcome);
  // Forgets a connection whose link is closed. Its member keeps its seat.
  void disconnect(const Connection& connection, wire::Time now);
  // This connection flies its member's seat from now on, in place of any other.
  void make_player(Connection& connection, wire::Time now);
  // The member gives up its seat, or its wait for one, and goes on watching.
  void make_spectator(Member& member);
  // Closes its connections with the error, and frees its seat.
  void remove(Member& member, const wire::ProtocolError& error, wire::Time now);
  // The member's own request, or with `ordered` the host's. `connection` is to fly the seat, and is null for
  // a member who is away. Throws wire::ProtocolError.
  void take_seat(Member& member, Connection* connection, const v1::TakeSeat& place, bool ordered,
                 wire::Time now);
  // After any change to the seating or to a name: tells the round, and the connections whose seat is new.
  void apply_seating(wire::Time now);

  // After a result, opens the next round's lobby. Throws wire::ProtocolError if there is no lobby to be in.
  void require_lobby(wire::Time now);
  // Throws wire::ProtocolError if the match is to close instead.
  void open_next_round(wire::Time now);
  // A new lobby, with a new id and world, for the present round as the playlist has it.
  void open_lobby(std::uint64_t seed, wire::Time now);
  void start_round(wire::Time now);
  void end_round(const std::string& reason, wire::Time now);
  // Its recording is closed, so the clients can be told.
  void finish_round(const std::string& recording, const std::string& sha256, wire::Time now);
  void set_paused(bool paused, wire::Time now);

  // Gives the services whatever has changed of what a restart needs.
  void save();
  void note_change() { ++revision; }
  [[nodiscard]] Round::Context round_context() { return {settings, services, seating, connections, budget}; }
  [[nodiscard]] std::uint32_t random_seed() const;

  std::string name;
  Services services;
  TickBudget budget{services.tick_budget};
  Playlist playlist;
  std::uint32_t round_number = 0;
  Settings settings;  // The present round's.

  Members members;
  Access access;
  Seating seating;
  Connections connections;
  Chat chat;
  Lobby lobby;
  PausableClock clock;
  bool paused_by_admin = false;

  std::optional<Round> round;           // Never empty.
  std::deque<std::string> earlier_ids;  // Of the latest rounds, by which a player may still return.
  v1::League standings;                 // Of the rounds before the present one.
  std::string last_result_id;           // Of the latest round that ended; empty if none has.
  v1::Finish last_result;

  std::string closing_reason;   // Set once it is to close as soon as its round has ended.
  std::uint64_t revision = 1;   // Rises whenever the roster changes, its counts of ticks aside.
  std::string storage_warning;  // Whoever comes is told it too.
  bool playlist_saved = false;
  std::string saved_state;
};

}  // namespace sortie::match
