#include "match/match.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "match/joining.h"
#include "match/roster.h"
#include "text/text.h"

namespace sortie::match {
namespace {

using wire::ProtocolError;
using State = Round::State;

// One that can change places, or has had a seat, may not know yet that it has none.
void require_player(const Connection& client, const v1::Envelope& message) {
  if (client.has_played || client.member().has_secret) return;
  throw ProtocolError(v1::Error::OUT_OF_TURN, "a spectator cannot send " + wire::body_name(message));
}

}  // namespace

Match::Match(std::string name, Settings settings, Services services, Origin origin, wire::Time now,
             const std::string& creator_secret)
    : session_(std::move(name), std::move(settings), std::move(services)),
      awaits_creator_(origin == Origin::Joined),
      lobby_timeout_(origin == Origin::Created ? session_.settings.timeouts.unvisited
                                               : session_.settings.timeouts.empty),
      empty_since_(now),
      latest_time_(now) {
  if (!creator_secret.empty()) session_.members.set_owner(player_key(creator_secret));
}

Match::Match(std::string name, const Settings& settings, Services services, Unfinished unfinished,
             wire::Time now)
    : Match(std::move(name),
            unfinished.saved ? decode_playlist(unfinished.saved->settings, settings.timeouts) : settings,
            std::move(services), Origin::Created, now) {
  restore_round(session_, settings, std::move(unfinished), now);
}

Match::Match(std::string name, const Saved& saved, const Timeouts& timeouts, Services services,
             wire::Time now)
    : Match(std::move(name), decode_playlist(saved.settings, timeouts), std::move(services), Origin::Created,
            now) {
  restore_lobby(session_, saved.state, now);
  if (session_.round_number > 0) lobby_timeout_ = timeouts.empty;  // Its script may be long done with it.
}

void Match::join(const std::shared_ptr<wire::Link>& link, const v1::Hello& hello, wire::Time now,
                 const Address& address) {
  latest_time_ = now;
  try {
    if (closed_) {
      throw ProtocolError(v1::Error::NOT_FOUND,
                          fmt::format("that match of {} is over", text::quote(session_.name)));
    }
    if (std::exchange(awaits_creator_, false) && !hello.secret().empty())
      session_.members.set_owner(player_key(hello.secret()));
    admit(session_, link, hello, address, now);
  } catch (const ProtocolError& error) {
    link->refuse(error);
  }
}

bool Match::receive(const wire::Link& link, const v1::Envelope& message, wire::Time now) {
  latest_time_ = now;
  Connection* const client = session_.connections.find(link);
  if (client == nullptr) return false;
  client->note_message(now);
  try {
    handle(*client, message, now);
  } catch (const ProtocolError& error) {
    disconnect(*client, error, now);
    return true;
  }
  return !message.has_control() || message.control().preview() ||
         session_.settings.pacing != wire::Pacing::Realtime;
}

void Match::drop(const wire::Link& link) {
  if (const Connection* client = session_.connections.find(link)) session_.disconnect(*client, latest_time_);
}

void Match::disconnect(const Connection& client, const ProtocolError& error, wire::Time now) {
  session_.services.log(fmt::format("{} is dropped: {}", client.member().name, error.what()));
  client.link().refuse(error);
  session_.disconnect(client, now);
}

// What was right when it was sent and is merely stale by now, such as `ready` after the start, is let pass.
void Match::handle(Connection& client, const v1::Envelope& message, wire::Time now) {
  switch (message.body_case()) {
    case v1::Envelope::kControl:
      require_player(client, message);
      return handle_control(client, message.control(), now);
    case v1::Envelope::kPing:
      return client.answer_ping(message.ping(), now);
    case v1::Envelope::kResync:
      return client.request_keyframe(
          message.resync().has_from_tick() ? std::optional(message.resync().from_tick()) : std::nullopt);
    case v1::Envelope::kSay:
      return session_.chat.relay(client, message.say(), session_.connections, *session_.round, now);
    case v1::Envelope::kRematch:
    case v1::Envelope::kReady:
      require_player(client, message);
      return handle_ready(client, message, now);
    case v1::Envelope::kAddBot:
      require_player(client, message);
      if (client.seat() != sim::kNone && session_.round->takes_newcomers() && session_.seating.add_bot())
        session_.apply_seating(now);
      return;
    case v1::Envelope::kTakeSeat:
    case v1::Envelope::kRename:
      return handle_request(client, message, now);
    case v1::Envelope::kOrder:
      return handle_order(client, message.order(), now);
    case v1::Envelope::kLeave:
      return handle_leave(client, now);
    default:
      throw ProtocolError(v1::Error::OUT_OF_TURN, wire::body_name(message) + " cannot be sent in a match");
  }
}

void Match::handle_control(Connection& client, const v1::Control& control, wire::Time now) {
  if (client.seat() == sim::kNone) return;
  if (const wire::Frames preview = session_.round->add_input(client.seat(), control, session_.clock.paused()))
    client.send(preview, now);
}

// After a result, `rematch` opens the next lobby, and so does a person who says that it is not ready yet.
void Match::handle_ready(Connection& client, const v1::Envelope& message, wire::Time now) {
  if (!client.plays) return;
  const bool ready = message.has_rematch() || message.ready().ready();
  const bool moves_on = message.has_rematch() || (!ready && client.member().is_person());
  if (moves_on && session_.round->state() == State::Ended) session_.open_next_round(now);
  if (session_.round->state() != State::Waiting || client.seat() == sim::kNone) return;
  session_.seating.set_ready(client.seat(), ready);
  session_.note_change();
}

// One that cannot be had is answered with a notice.
void Match::handle_request(Connection& client, const v1::Envelope& message, wire::Time now) {
  Member& member = client.member();
  try {
    if (!requests_.take(member.seat, now))
      throw ProtocolError(v1::Error::TOO_FAST, "seats and names may change twice a second");
    if (message.has_take_seat()) {
      session_.require_lobby(now);
      return session_.take_seat(member, &client, message.take_seat(), /*ordered=*/false, now);
    }
    if (member.muted) throw ProtocolError(v1::Error::FORBIDDEN, "you are muted");
    const std::string old_name = member.name;
    session_.members.rename(member, message.rename().name());
    if (member.name == old_name) return;
    session_.apply_seating(now);
    session_.connections.announce(fmt::format("{} is now {}.", old_name, member.name), now, member.seat);
  } catch (const ProtocolError& error) {
    client.notify(fmt::format("Not done: {}.", error.what()), now);
  }
}

void Match::handle_order(Connection& client, const v1::Order& order, wire::Time now) {
  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): the order may close it.
  const std::shared_ptr<wire::Link> link = client.shared_link();
  v1::Envelope answer;
  try {
    if (client.member().key != session_.members.host())
      throw ProtocolError(v1::Error::FORBIDDEN, "only the host can do that");
    const auto uploads = [](const v1::CreateMatch& settings) { return !settings.files().empty(); };
    if (uploads(order.settings()) || std::ranges::any_of(order.settings().playlist(), uploads))
      throw ProtocolError(v1::Error::INVALID, "a mission's files must come from a visitor");
    *answer.mutable_order_done() = execute_order({.message = order}, now);
    session_.services.log("host: " + answer.order_done().text());
  } catch (const ProtocolError& error) {
    answer.mutable_order_done()->set_refused(true);
    answer.mutable_order_done()->set_text(text::utf8_or_latin1(error.what()));
  }
  if (Connection* const still_here = session_.connections.find(*link))
    still_here->send(wire::frames_of(answer), now);
}

void Match::handle_leave(const Connection& client, wire::Time now) {
  Member& member = client.member();
  if (client.plays) session_.make_spectator(member);
  client.link().close();
  session_.disconnect(client, now);
  if (!member.present()) session_.members.resign(member);
  session_.apply_seating(now);
}

void Match::check_authority(const Order& order) const {
  if (closed_) throw ProtocolError(v1::Error::NOT_FOUND, "the match is over");
  const std::string key = player_key(order.secret);
  if (!order.admin && key != session_.members.host() && key != session_.members.owner()) {
    throw ProtocolError(v1::Error::FORBIDDEN,
                        "an order needs the admin token, or to come from the match's host");
  }
}

v1::OrderDone Match::carry_out(const Order& order, wire::Time now) {
  latest_time_ = now;
  check_authority(order);
  return execute_order(order, now);
}

v1::OrderDone Match::execute_order(const Order& order, wire::Time now) {
  if (order.message.whole_server())
    throw ProtocolError(v1::Error::FORBIDDEN, "that is an order for the server, not for a match");
  if (!order.admin && !orders_.take(now))
    throw ProtocolError(v1::Error::TOO_FAST, "a host may give two orders a second");
  // An order from inside the match has its settings read only now that it is allowed.
  if (order.message.has_settings()) return execute(session_, read_order(order.message, order.admin, ""), now);
  if (order.message.kind() != v1::Order::END) return execute(session_, order, now);
  stop(order.admin ? "an admin has ended it" : "the host has ended it", now);
  v1::OrderDone done;
  done.set_text(fmt::format("ended at tick {}", world().tick));
  return done;
}

v1::Member Match::member(const v1::Order& order) {
  const Member& member = named_member(session_, order);
  v1::Member described = describe_member(member);
  described.set_address(member.address.text);
  if (!member.has_secret) described.clear_id();
  return described;
}

int Match::expel_if(const Expulsion& verdict, wire::Time now) {
  int expelled = 0;
  for (Member& member : session_.members) {
    if (closed_ || !member.present()) continue;
    const std::optional<ProtocolError> error = verdict(member.id(), member.address.text);
    if (!error) continue;
    session_.remove(member, *error, now);
    ++expelled;
  }
  return expelled;
}

void Match::announce(const std::string& text, wire::Time now) { session_.connections.announce(text, now); }

wire::Time Match::advance(wire::Time now) {
  latest_time_ = now;
  if (closed_) return wire::kNever;
  wire::Time next = poll_connections(now);
  next = std::min(next, update_host(now));
  next = std::min(next, start_when_due(now));
  next = std::min(next, forfeit_absentees(now));
  publish_changes(now);
  next = std::min(next, play(now));
  next = std::min(next, enforce_idle_timeout(now));
  if (now >= session_.round->save_deadline()) {
    recorded("", "", now);
    next = now;
  }
  publish_changes(now);
  return std::min({next, session_.round->save_deadline(), session_.connections.next_backlog_check(now)});
}

wire::Time Match::poll_connections(wire::Time now) {
  wire::Time next = wire::kNever;
  for (auto each = session_.connections.begin(); each != session_.connections.end();) {
    Connection& client = *each++;
    try {
      client.rules_versions().check(world().stage->rules_version());
      const Connection::Due due = session_.connections.poll(client, now, session_.settings.timeouts.peer);
      if (due.what == Connection::Due::What::Welcome) session_.welcome(client, now);
      if (due.what == Connection::Due::What::Keyframe)
        session_.send_keyframe(client, /*after_welcome=*/false);
      next = std::min(next, due.next);
    } catch (const ProtocolError& error) {
      disconnect(client, error, now);
    }
  }
  return next;
}

// A host's pause ends once there has long been no host, or the match would be kept for ever.
wire::Time Match::update_host(wire::Time now) {
  const std::string before = session_.members.host();
  const wire::Time next = session_.members.elect_host(now);
  if (const std::string& host = session_.members.host(); host != before) {
    session_.note_change();
    if (!host.empty()) announce(session_.members.find(host)->name + " is now the host.", now);
  }
  const bool orphaned =
      session_.clock.paused() && !session_.paused_by_admin && session_.members.host().empty();
  pause_lapses_at_ =
      orphaned ? std::min(pause_lapses_at_, now + session_.settings.timeouts.unvisited) : wire::kNever;
  if (now < pause_lapses_at_) return std::min(next, pause_lapses_at_);
  session_.set_paused(false, now);
  announce("The match goes on.", now);
  return next;
}

wire::Time Match::start_when_due(wire::Time now) {
  Lobby& lobby = session_.lobby;
  const State state = session_.round->state();
  wire::Time due = wire::kNever;
  if (state == State::Resuming) {
    due = world().over() ? now : lobby.resume_time(session_.seating, session_.settings.timeouts.regroup, now);
  } else if (state == State::Waiting && !session_.clock.paused()) {
    const wire::Time countdown_end = lobby.countdown_end();
    due = session_.clock.real_time_of(lobby.start_time(session_.seating, session_.clock.read(now)));
    if (lobby.countdown_end() != countdown_end) session_.note_change();
  }
  if (due > now) return due;
  session_.start_round(now);
  empty_since_ = wire::kNever;
  return wire::kNever;
}

// Where lives are limited, a plane that is parked for good would keep the round from ending.
wire::Time Match::forfeit_absentees(wire::Time now) {
  if (session_.round->state() != State::Running || world().stage->lives == 0) return wire::kNever;
  wire::Time next = wire::kNever;
  for (const Seating::Slot& slot : session_.seating) {
    if (slot.occupant() != v1::OCCUPANT_AWAY) continue;
    Member& member = *slot.player;
    const wire::Time limit = session_.clock.real_time_of(member.away_since + session_.settings.timeouts.away);
    if (now < limit) {
      next = std::min(next, limit);
      continue;
    }
    session_.connections.announce(member.name + " has been away too long, and forfeits.", now, member.seat);
    session_.make_spectator(member);
    session_.apply_seating(now);
  }
  return next;
}

wire::Time Match::play(wire::Time now) {
  if (session_.round->state() != State::Running || session_.clock.paused()) return wire::kNever;
  const TickBudget::Verdict before = session_.budget.verdict();
  if (before == TickBudget::Verdict::Ended) {
    session_.end_round(session_.budget.reason(), now);
    return wire::kNever;
  }
  const wire::Time next = session_.round->run(now);
  if (world().over()) session_.end_round("", now);
  if (world().over() || session_.budget.verdict() == before) return next;
  announce_verdict(now);
  // It ends at the next call, since after such a tick `now` is too far behind to time the recording by.
  return session_.budget.verdict() == TickBudget::Verdict::Ended ? now : next;
}

void Match::announce_verdict(wire::Time now) {
  const TickBudget& budget = session_.budget;
  if (budget.verdict() == TickBudget::Verdict::Fine) {
    session_.services.log("is back at full speed");
    return announce("The match is back at full speed.", now);
  }
  session_.services.note_overrun(budget);
  if (budget.verdict() == TickBudget::Verdict::Slowed)
    announce(fmt::format("The match is slowed, because {}.", budget.reason()), now);
}

// Spectators keep a lobby or a result open, but not a round that its players have left.
wire::Time Match::enforce_idle_timeout(wire::Time now) {
  if (closed_ || session_.round->state() == State::Saving) return wire::kNever;
  const bool needs_players = session_.round->in_play() && session_.seating.capacity() > 0;
  if (needs_players ? session_.seating.count(v1::OCCUPANT_PLAYER) > 0 : !session_.connections.empty()) {
    empty_since_ = wire::kNever;
    return wire::kNever;
  }
  empty_since_ = std::min(empty_since_, session_.clock.read(now));
  if (const wire::Time limit = session_.clock.real_time_of(empty_since_ + idle_timeout()); now < limit)
    return limit;
  if (session_.round->in_play())
    session_.end_round("everyone has left", now);
  else
    closed_ = true;
  return now;
}

// A person's tab may be asleep, so its lobby or its result is kept for long.
wire::Duration Match::idle_timeout() const {
  const Timeouts& timeouts = session_.settings.timeouts;
  const Seating& seating = session_.seating;
  const State state = session_.round->state();
  if (state == State::Running && seating.capacity() > 0)
    return seating.count(v1::OCCUPANT_AWAY) > 0 ? timeouts.empty : wire::Duration{};
  const auto has_person = [](const Seating::Slot& slot) {
    return slot.player != nullptr && slot.player->is_person();
  };
  if (std::ranges::any_of(seating, has_person)) return timeouts.unvisited;
  return state == State::Ended ? timeouts.linger : lobby_timeout_;
}

void Match::publish_changes(wire::Time now) {
  if (closed_ || std::exchange(published_revision_, session_.revision) == session_.revision) return;
  session_.members.forget_absent(/*round_over=*/false);
  v1::Envelope message;
  *message.mutable_roster() = make_roster(session_, now);
  session_.connections.broadcast(wire::frames_of(message), now);
  session_.save();
}

void Match::recorded(const std::string& name, const std::string& sha256, wire::Time now) {
  if (closed_ || session_.round->state() != State::Saving) return;
  session_.finish_round(name, sha256, now);
  published_revision_ = session_.revision;
  session_.save();
  empty_since_ = session_.clock.read(now);
  if (!session_.closing_reason.empty()) abandon({v1::Error::CLOSED, session_.closing_reason});
}

void Match::record_from_here() {
  if (!closed_ && session_.round->in_play()) session_.round->open_recording(session_.name);
}

void Match::warn_of_storage(const std::string& text, wire::Time now) {
  if (std::exchange(session_.storage_warning, text) != text)
    announce(text.empty() ? "This match is being recorded again." : text, now);
}

void Match::stop(const std::string& reason, wire::Time now) {
  wind_down(reason);
  if (!closed_ && session_.round->in_play()) session_.end_round(reason, now);
}

void Match::wind_down(const std::string& reason) {
  session_.closing_reason = reason;
  const State state = session_.round->state();
  if (state == State::Waiting || state == State::Ended) abandon({v1::Error::CLOSED, reason});
}

void Match::give_way() {
  session_.closing_reason = "a new match has taken this one's name";
  if (session_.round->state() == State::Waiting)
    wind_down(session_.closing_reason);  // It opened just before.
}

void Match::suspend(const std::string& reason, wire::Time now) {
  const bool restorable = session_.round->in_play()
                              ? session_.round->recorded()
                              : session_.services.save && session_.closing_reason.empty();
  if (closed_ || !restorable) return stop(reason, now);
  session_.save();
  session_.services.log(fmt::format("is left at tick {}, to be resumed", world().tick));
  suspended_ = true;
  abandon({v1::Error::RESTARTING, reason});
}

void Match::abandon(const ProtocolError& error) {
  session_.connections.refuse_all(error);
  session_.round->abandon();
  closed_ = true;
}

v1::Roster Match::roster() const { return make_roster(session_, latest_time_); }

}  // namespace sortie::match
