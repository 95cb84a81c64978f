// The clients that are connected to a match, and the messages that go to all of them.
#pragma once

#include <list>
#include <string>

#include "match/connection.h"

namespace sortie::match {

// A connection stays where it is until it is erased.
class Connections {
 public:
  Connection& add(Connection connection) { return all_.emplace_back(std::move(connection)); }
  void erase(const Connection& connection);
  void refuse_all(const wire::ProtocolError& error);

  // Null if there is none.
  Connection* find(const wire::Link& link);
  Connection* player_of(const Member& member);
  Connection* any_of(const Member& member);

  void broadcast(const wire::Frames& frames, wire::Time now);
  void announce(const std::string& text, wire::Time now, int seat = sim::kNone);

  // As Connection::poll. The spectators share a limit, or one could get more by connecting more often.
  Connection::Due poll(Connection& connection, wire::Time now, wire::Duration timeout);
  // When to poll again for a backlog that has drained, since nothing says when one has.
  [[nodiscard]] wire::Time next_backlog_check(wire::Time now) const;

  [[nodiscard]] bool empty() const { return all_.empty(); }
  [[nodiscard]] int spectators() const;
  auto begin() { return all_.begin(); }
  auto end() { return all_.end(); }

 private:
  std::list<Connection> all_;
  wire::RateLimiter spectator_resyncs_{20, std::chrono::seconds(1), 20};
};

}  // namespace sortie::match
