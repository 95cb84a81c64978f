// A client's conversation with the server, over one connection after another. Client is its public face.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "client/input_scheduler.h"
#include "client/replica.h"
#include "wire/framing.h"

namespace sortie::client {

class ClientSession {
 public:
  ClientSession(Options chosen, Listeners listeners);

  void send_hello(wire::Time now);
  void disconnect(std::string_view cause);
  void receive(std::string_view bytes, wire::Time now);
  wire::Time advance(wire::Time now);

  // Nothing is sent, or kept for later, while there is no connection.
  void send(const v1::Envelope& message);
  void send_ready();
  // Forgets the match, so that the next connection joins by name.
  void start_over();

  Options options;  // Its name and role follow the roster, so that it returns as what it had become.
  Replica replica;
  InputScheduler scheduler{options, replica};
  Roster roster;
  std::vector<std::string> pilot_names;
  v1::Scoreboard scores;
  std::optional<Outcome> outcome;
  std::string failure;
  std::string output;

  std::string match_id;
  std::string id;
  int seat = sim::kNone;
  bool wants_start;
  bool open = false;      // A connection is up,
  bool welcomed = false;  // and the server has answered on it.
  bool left = false;
  wire::Time last_received;

 private:
  void handle(const v1::Envelope& message, wire::Time now);
  void on_welcome(const v1::Welcome& welcome);
  void on_roster(const v1::Roster& message, wire::Time now);
  void follow_own_entry(const v1::Roster& message);
  void on_keyframe(const v1::Keyframe& keyframe, wire::Time now);
  void on_tick(const v1::SealedTick& tick, wire::Time now);
  void on_said(const v1::Said& said) const;
  void on_finish(const v1::Finish& finish);
  void on_error(const v1::Error& error);
  void notify(const std::string& text) const;
  [[nodiscard]] wire::Time next_ping() const;

  Listeners listeners_;
  wire::Decoder decoder_;
  v1::Envelope incoming_;
  std::string token_;
  std::string finished_id_;    // The match_id of the last round whose finish has come.
  std::string unfinished_id_;  // That of the last round that it saw running.
  bool has_keyframe_ = false;  // One has come on this connection, for this round and seat.
  bool reported_loss_ = false;
  sim::Tick live_tick_ = 0;  // Earlier ticks are catching up, and say nothing about the server's clock.
  sim::Tick shown_until_ = 0;
  wire::Time last_ping_;
};

}  // namespace sortie::client
