#include "match/match.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "text/text.h"
#include "view/view.h"

namespace sortie::match {
namespace {

using wire::ProtocolError;
using State = Round::State;

constexpr wire::RateLimiter kChatLimit(2, std::chrono::seconds(1), 20);

void require_seat(const Connection& client, const v1::Envelope& message) {
  if (client.seat != sim::kNone) return;
  throw ProtocolError(v1::Error::OUT_OF_TURN, "a spectator cannot send " + wire::body_name(message));
}

}  // namespace

Match::Match(std::string name, Settings settings, Services services, Origin origin, wire::Time now)
    : name_(std::move(name)),
      settings_(std::move(settings)),
      services_(std::move(services)),
      seating_(settings_),
      round_(std::in_place, round_context(), services_.make_secret()),
      chat_limits_(1 + settings_.stage->seats(), kChatLimit),
      empty_since_(now),
      lobby_timeout_(origin == Origin::Created ? settings_.timeouts.unvisited : settings_.timeouts.empty) {}

Match::Match(std::string name, Settings settings, Services services, Unfinished unfinished, wire::Time now)
    : Match(std::move(name), std::move(settings), std::move(services), Origin::Created, now) {
  seating_.restore(std::move(unfinished.lineup), unfinished.claims);
  round_.emplace(round_context(), std::move(unfinished.id), std::move(unfinished.world),
                 std::move(unfinished.writer));
}

wire::Time Match::advance(wire::Time now) {
  if (closed_) return wire::kNever;
  wire::Time next = wire::kNever;
  for (auto client = connections_.begin(); client != connections_.end();)
    next = std::min(next, poll(*client++, now));
  if (const wire::Time start = lobby_.start_time(*round_, seating_, settings_.timeouts, now); start > now) {
    next = std::min(next, start);
  } else {
    round_->start(name_, now);
    empty_since_ = wire::kNever;
    ++roster_serial_;
  }
  publish_roster(now);
  next = std::min(next, round_->run(now));
  next = std::min(next, enforce_idle_timeout(now));
  if (now >= round_->save_deadline()) {
    recorded("", "", now);
    next = now;
  }
  publish_roster(now);
  return std::min({next, round_->save_deadline(), connections_.next_backlog_check(now)});
}

void Match::join(const std::shared_ptr<Link>& link, const v1::Hello& hello, wire::Time now) {
  try {
    admit(link, hello, now);
  } catch (const ProtocolError& error) {
    link->refuse(error);
  }
}

void Match::admit(const std::shared_ptr<Link>& link, const v1::Hello& hello, wire::Time now) {
  if (closed() || (!hello.match_id().empty() && hello.match_id() != round_->id()))
    throw ProtocolError(v1::Error::NOT_FOUND, fmt::format("that match of {} is over", text::quote(name_)));
  check_rules_version(hello, world().stage->rules_version());
  Connection client(link, hello, now);
  if (hello.role() == v1::ROLE_PLAYER) {
    client.seat = find_seat(hello, client.token, now);
    client.name = seating_.lineup().names[client.seat];
    services_.log(fmt::format("{} {} seat {}", client.name, hello.token().empty() ? "takes" : "is back in",
                              client.seat));
  } else {
    client.name = hello.name().empty() ? "spectator" : sanitize(hello.name(), wire::kMaxPlayerNameBytes);
  }
  ++roster_serial_;
  welcome(connections_.add(std::move(client)));
}

int Match::find_seat(const v1::Hello& hello, std::string& token, wire::Time now) {
  if (!hello.token().empty()) {
    token = hello.token();
    const int seat = seating_.seat_returning_player(token, world().tick);
    // The server may not have noticed yet that the old connection is dead.
    if (const Connection* old = connections_.in_seat(seat)) {
      old->link().refuse({v1::Error::REPLACED, "another connection has taken this seat with its token"});
      connections_.erase(*old);
    }
    return seat;
  }
  if (round_->state() == State::Saving || (round_->state() == State::Ended && !hello.match_id().empty()))
    throw ProtocolError(v1::Error::TAKEN, "the match has just ended");
  if (round_->state() == State::Ended && !seating_.bots_only()) open_next_round(now);
  token = services_.make_secret();
  const int seat = seating_.seat_newcomer(hello, token, world().tick);
  round_->note_newcomer(now);
  round_->record_seats();
  return seat;
}

void Match::receive(const Link& link, const v1::Envelope& message, wire::Time now) {
  Connection* const client = connections_.find(link);
  if (client == nullptr) return;
  client->note_message(now);
  try {
    handle(*client, message, now);
  } catch (const ProtocolError& error) {
    disconnect(*client, error);
  }
}

// What was right when it was sent and is merely stale by now, such as `ready` after the start, is let pass.
void Match::handle(Connection& client, const v1::Envelope& message, wire::Time now) {
  switch (message.body_case()) {
    case v1::Envelope::kControl:
      require_seat(client, message);
      if (round_->state() > State::Running) return;
      seating_.add_input(client.seat, message.control().tick(),
                         static_cast<sim::Input>(message.control().keys()), world().tick);
      if (!message.control().preview()) return;
      if (const auto keys = seating_.preview_keys(client.seat, message.control().tick(), world().tick);
          !keys.empty()) {
        client.send(frames_of(view::preview_of(world(), client.seat, keys)), now);
      }
      return;
    case v1::Envelope::kPing:
      return client.answer_ping(message.ping(), now);
    case v1::Envelope::kRematch:
    case v1::Envelope::kReady:
      require_seat(client, message);
      if (message.has_rematch() && round_->state() == State::Ended) open_next_round(now);
      if (round_->state() != State::Waiting) return;
      seating_.set_ready(client.seat, message.has_rematch() || message.ready().ready());
      ++roster_serial_;
      return;
    case v1::Envelope::kAddBot:
      require_seat(client, message);
      if (round_->state() > State::Running || !seating_.add_bot()) return;
      ++roster_serial_;
      round_->record_seats();
      return;
    case v1::Envelope::kSay:
      relay_chat(client, sanitize(message.say().text(), wire::kMaxChatBytes), now);
      return;
    case v1::Envelope::kResync:
      return client.request_keyframe(
          message.resync().has_from_tick() ? std::optional(message.resync().from_tick()) : std::nullopt);
    case v1::Envelope::kLeave: {
      const int seat = client.seat;
      client.link().close();
      remove(client);
      return vacate(seat);
    }
    default:
      throw ProtocolError(v1::Error::OUT_OF_TURN, wire::body_name(message) + " cannot be sent in a match");
  }
}

void Match::vacate(int seat) {
  if (seat == sim::kNone) return;
  seating_.vacate(seat);
  ++roster_serial_;
  round_->record_seats();
}

void Match::kick(std::optional<std::uint32_t> seat, const std::string& name, wire::Time now) {
  const auto is_meant = [&](int its_seat, const std::string& its_name) {
    return seat ? std::cmp_equal(*seat, its_seat) : its_name == name;
  };
  bool found = false;
  for (auto next = connections_.begin(); next != connections_.end();) {
    Connection& client = *next++;
    if (!is_meant(client.seat, client.name)) continue;
    disconnect(client, {v1::Error::KICKED, "an admin has removed this client from the match"});
    found = true;
  }
  const v1::Roster present = roster();
  for (int each = 0; each < present.places_size(); ++each) {
    const v1::Place& place = present.places(each);
    if (place.occupant() != v1::OCCUPANT_AWAY || !is_meant(each, place.name())) continue;
    vacate(each);
    announce(fmt::format("An admin has removed {} from seat {}.", place.name(), each), now, each);
    found = true;
  }
  if (found) return;
  throw ProtocolError(v1::Error::NOT_FOUND, seat ? fmt::format("no player has seat {}", *seat)
                                                 : "nobody in the match is named " + text::quote(name));
}

void Match::relay_chat(Connection& client, const std::string& text, wire::Time now) {
  if (text.empty()) return;
  if (!chat_limits_[client.seat == sim::kNone ? 0 : 1 + client.seat].take(now)) {
    client.send(notice_frames("That line was not sent: chat is limited to two lines a second."), now);
    return;
  }
  v1::Envelope message;
  v1::Said& said = *message.mutable_said();
  if (client.seat != sim::kNone) said.set_seat(client.seat);
  said.set_name(client.name);
  said.set_text(text);
  connections_.broadcast(frames_of(message), now);
  round_->record_chat(client.seat, client.name, text);
}

void Match::welcome(Connection& client) {
  v1::Envelope message;
  v1::Welcome& welcome = *message.mutable_welcome();
  welcome.set_protocol_version(wire::kProtocolVersion);
  welcome.set_match_id(round_->id());
  if (client.seat != sim::kNone) welcome.set_seat(client.seat);
  welcome.set_token(client.token);
  client.link().send(frames_of(message));
  *message.mutable_roster() = roster();
  client.link().send(frames_of(message));
  send_keyframe(client, /*after_welcome=*/true);
}

void Match::send_keyframe(Connection& client, bool after_welcome) {
  client.send_keyframe(round_->timeline(), after_welcome);
  if (round_->state() == State::Ended) client.link().send(frames_of(round_->result()));
}

wire::Time Match::poll(Connection& client, wire::Time now) {
  try {
    const Connection::Due due = connections_.poll(client, now, settings_.timeouts.peer);
    if (due.what == Connection::Due::What::Welcome) welcome(client);
    if (due.what == Connection::Due::What::Keyframe) send_keyframe(client, /*after_welcome=*/false);
    return due.next;
  } catch (const ProtocolError& error) {
    disconnect(client, error);
    return wire::kNever;
  }
}

void Match::drop(const Link& link) {
  if (const Connection* client = connections_.find(link)) remove(*client);
}

void Match::disconnect(Connection& client, const ProtocolError& error) {
  services_.log(fmt::format("{} is dropped: {}", client.name, error.what()));
  client.link().refuse(error);
  remove(client);
}

void Match::remove(const Connection& client) {
  if (client.seat != sim::kNone) {
    if (round_->state() <= State::Running)
      services_.log(fmt::format("{} has gone from seat {}", client.name, client.seat));
    seating_.keep(client.seat);
  }
  ++roster_serial_;
  connections_.erase(client);
}

void Match::announce(const std::string& text, wire::Time now, int seat) {
  connections_.announce(text, now, seat);
}

void Match::publish_roster(wire::Time now) {
  if (std::exchange(published_serial_, roster_serial_) == roster_serial_) return;
  v1::Envelope message;
  *message.mutable_roster() = roster();
  connections_.broadcast(frames_of(message), now);
}

void Match::recorded(const std::string& name, const std::string& sha256, wire::Time now) {
  if (closed_ || round_->state() != State::Saving) return;
  round_->finish(name, sha256);
  empty_since_ = now;
  ++roster_serial_;
  publish_roster(now);
  const Frames frames = frames_of(round_->result());
  for (Connection& client : connections_)
    if (client.flow() == Connection::Flow::Following) client.send(frames, now);
  if (!closing_reason_.empty()) abandon({v1::Error::CLOSED, closing_reason_});
}

void Match::open_next_round(wire::Time now) {
  if (!closing_reason_.empty()) throw ProtocolError(v1::Error::CLOSED, closing_reason_);
  empty_since_ = now;
  round_.emplace(round_context(), services_.make_secret());
  seating_.start_over();
  ++roster_serial_;
  for (Connection& client : connections_) {
    client.rewind();
    if (client.flow() != Connection::Flow::Behind) welcome(client);
  }
}

// Spectators keep a lobby or a scoreboard open, but not a match that its players have left.
wire::Time Match::enforce_idle_timeout(wire::Time now) {
  if (round_->state() == State::Saving || closed_) return wire::kNever;
  const bool played = round_->in_play();
  if (played && !seating_.bots_only() ? seating_.count(v1::OCCUPANT_PLAYER) > 0 : !connections_.empty()) {
    empty_since_ = wire::kNever;
    return wire::kNever;
  }
  empty_since_ = std::min(empty_since_, now);

  wire::Duration timeout = lobby_timeout_;
  if (round_->state() == State::Ended) timeout = settings_.timeouts.linger;
  if (round_->state() == State::Running && !seating_.bots_only())
    timeout = seating_.count(v1::OCCUPANT_AWAY) > 0 ? settings_.timeouts.empty : wire::Duration{};
  if (now < empty_since_ + timeout) return empty_since_ + timeout;
  if (played)
    round_->end("everyone has left", now);
  else
    closed_ = true;
  return now;
}

void Match::stop(const std::string& reason, wire::Time now) {
  wind_down(reason);
  if (!closed_ && round_->in_play()) round_->end(reason, now);
}

void Match::wind_down(const std::string& reason) {
  closing_reason_ = reason;
  if (round_->state() == State::Waiting || round_->state() == State::Ended)
    abandon({v1::Error::CLOSED, reason});
}

void Match::give_way() {
  closing_reason_ = "a new match has taken this one's name";
  if (round_->state() == State::Waiting) wind_down(closing_reason_);  // A rematch was asked for just before.
}

void Match::suspend(const std::string& reason, wire::Time now) {
  if (!round_->recorded()) return stop(reason, now);
  services_.log(fmt::format("is left at tick {}, to be resumed", world().tick));
  abandon({v1::Error::RESTARTING, reason});
}

void Match::pause(bool paused, wire::Time now) {
  if (round_->state() != State::Running)
    throw ProtocolError(v1::Error::OUT_OF_TURN, "the match is not running");
  if (!round_->pause(paused, now)) return;
  ++roster_serial_;
  announce(paused ? "An admin has paused the match." : "The match goes on.", now);
}

void Match::abandon(const wire::ProtocolError& error) {
  connections_.refuse_all(error);
  round_->abandon();
  closed_ = true;
}

v1::Roster Match::roster() const {
  const sim::Stage& stage = *settings_.stage;
  v1::Roster roster;
  roster.set_match(name_);
  roster.set_match_id(round_->id());
  roster.set_phase(round_->state() < State::Running ? v1::PHASE_LOBBY
                   : round_->state() < State::Ended ? v1::PHASE_RUNNING
                                                    : v1::PHASE_ENDED);
  roster.set_pacing(wire::encode(settings_.pacing));
  roster.set_tick_rate(settings_.tick_rate);
  roster.set_mission(sanitize(stage.mission().name, wire::kMaxMatchNameBytes));
  roster.set_rules(std::string(sim::rules_name(stage.setup)));
  roster.set_mode(std::string(sim::name_of(stage.game().mode)));
  roster.set_seed(stage.setup.seed);
  roster.set_tick(world().tick);
  roster.set_paused(round_->paused());
  roster.set_time_limit(stage.game().time_limit);
  roster.set_spectators(connections_.spectators());
  seating_.write_places(roster);
  return roster;
}

}  // namespace sortie::match
