#include "match/connections.h"

#include <algorithm>

namespace sortie::match {
namespace {

constexpr wire::Duration kBacklogCheckInterval = std::chrono::milliseconds(20);

}  // namespace

void Connections::erase(const Connection& connection) {
  all_.remove_if([&](const Connection& each) { return &each == &connection; });
}

void Connections::refuse_all(const wire::ProtocolError& error) {
  for (const Connection& connection : all_) connection.link().refuse(error);
  all_.clear();
}

Connection* Connections::find(const wire::Link& link) {
  const auto found =
      std::ranges::find_if(all_, [&](const Connection& each) { return &each.link() == &link; });
  return found == all_.end() ? nullptr : &*found;
}

Connection* Connections::player_of(const Member& member) {
  const auto found = std::ranges::find_if(
      all_, [&](const Connection& each) { return each.plays && &each.member() == &member; });
  return found == all_.end() ? nullptr : &*found;
}

Connection* Connections::any_of(const Member& member) {
  const auto found =
      std::ranges::find_if(all_, [&](const Connection& each) { return &each.member() == &member; });
  return found == all_.end() ? nullptr : &*found;
}

void Connections::broadcast(const wire::Frames& frames, wire::Time now) {
  for (Connection& connection : all_) connection.send(frames, now);
}

void Connections::announce(const std::string& text, wire::Time now, int seat) {
  broadcast(notice_frames(text, seat), now);
}

Connection::Due Connections::poll(Connection& connection, wire::Time now, wire::Duration timeout) {
  return connection.poll(now, timeout, connection.seat() == sim::kNone ? &spectator_resyncs_ : nullptr);
}

wire::Time Connections::next_backlog_check(wire::Time now) const {
  const bool anyone_behind = std::ranges::count(all_, Connection::Flow::Behind, &Connection::flow) > 0;
  return anyone_behind ? now + kBacklogCheckInterval : wire::kNever;
}

int Connections::spectators() const {
  return static_cast<int>(std::ranges::count(all_, sim::kNone, &Connection::seat));
}

}  // namespace sortie::match
