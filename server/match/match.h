// One named match, from its lobby through its ticks to its end and any rematches. It has no sockets and no
// clock: messages and the time go in, and messages come out through each client's Link.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "match/connections.h"
#include "match/lobby.h"
#include "match/round.h"

namespace sortie::match {

// A match as a server that was killed left it.
struct Unfinished {
  std::string id;
  sim::World world;
  recording::Lineup lineup;
  Claims claims;
  std::unique_ptr<recording::Writer> writer;
};

class Match {
 public:
  enum class Origin : std::uint8_t { Joined, Created };

  Match(std::string name, Settings settings, Services services, Origin origin, wire::Time now);
  // Waits in its lobby for its players to return.
  Match(std::string name, Settings settings, Services services, Unfinished unfinished, wire::Time now);
  Match(const Match&) = delete;
  Match& operator=(const Match&) = delete;

  // Call `advance` after any of these. A client that does wrong is told so and closed; a link that is not, or
  // no longer, in the match is ignored. The hello must have passed check_hello.
  void join(const std::shared_ptr<Link>& link, const v1::Hello& hello, wire::Time now);
  void receive(const Link& link, const v1::Envelope& message, wire::Time now);
  void drop(const Link& link);
  // The recording is closed. With no name, it is not whole.
  void recorded(const std::string& name, const std::string& sha256, wire::Time now);
  void announce(const std::string& text, wire::Time now, int seat = sim::kNone);
  // Ends the match now, and closes it as soon as its recording is.
  void stop(const std::string& reason, wire::Time now);
  // Closes it at once unless it is being played, and then as soon as it has ended.
  void wind_down(const std::string& reason);
  // Another match has its name, so that nobody could find a rematch of this one: there will be none.
  void give_way();
  // Closes it, but leaves its recording unfinished and tells its clients to come back. One that is not being
  // recorded cannot be resumed, and is stopped instead.
  void suspend(const std::string& reason, wire::Time now);
  // These two are an admin's, and throw wire::ProtocolError. `kick` takes a seat, or else a name.
  void kick(std::optional<std::uint32_t> seat, const std::string& name, wire::Time now);
  void pause(bool paused, wire::Time now);
  // Closes it on the spot.
  void abandon(const wire::ProtocolError& error);

  // Does what is due, and says when to call again.
  wire::Time advance(wire::Time now);

  // It is over, its clients are gone, and it can be freed.
  [[nodiscard]] bool closed() const { return closed_; }
  [[nodiscard]] const sim::World& world() const { return round_->world(); }
  [[nodiscard]] v1::Roster roster() const;
  // Rises whenever the roster changes, its counts of ticks aside.
  [[nodiscard]] std::uint64_t roster_serial() const { return roster_serial_; }

 private:
  Round::Context round_context() { return {settings_, services_, seating_, connections_}; }

  void admit(const std::shared_ptr<Link>& link, const v1::Hello& hello, wire::Time now);
  int find_seat(const v1::Hello& hello, std::string& token, wire::Time now);
  void handle(Connection& client, const v1::Envelope& message, wire::Time now);
  void relay_chat(Connection& client, const std::string& text, wire::Time now);
  void welcome(Connection& client);
  void send_keyframe(Connection& client, bool after_welcome);
  wire::Time poll(Connection& client, wire::Time now);
  void disconnect(Connection& client, const wire::ProtocolError& error);
  void remove(const Connection& client);
  void vacate(int seat);
  void publish_roster(wire::Time now);

  // Throws wire::ProtocolError if the match is to close.
  void open_next_round(wire::Time now);
  wire::Time enforce_idle_timeout(wire::Time now);

  std::string name_;
  Settings settings_;
  Services services_;
  Seating seating_;
  Connections connections_;
  Lobby lobby_;
  std::optional<Round> round_;  // Never empty.

  // The spectators' one, and then each seat's. They are not a connection's, or opening more would give more.
  std::vector<wire::RateLimiter> chat_limits_;

  wire::Time empty_since_;        // kNever while it is not empty.
  wire::Duration lobby_timeout_;  // How long an empty lobby lasts.
  std::string closing_reason_;    // Set once it is to close as soon as it has ended.
  bool closed_ = false;
  std::uint64_t roster_serial_ = 1;
  std::uint64_t published_serial_ = 0;
};

}  // namespace sortie::match
