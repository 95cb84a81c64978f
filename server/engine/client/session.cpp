#include "client/session.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "codec/scoreboard.h"
#include "sim/mission/validate.h"
#include "sim/world/hash.h"
#include "text/text.h"

namespace sortie::client {
namespace {

// The replica knows what each seat did. Only the server knows who flew it, and so who has won.
v1::Scoreboard final_scoreboard(const sim::World& world, const Roster& roster,
                                const v1::Scoreboard& servers) {
  const recording::Lineup lineup = lineup_of(roster);
  v1::Scoreboard board;
  codec::encode_scoreboard(world, lineup.names, lineup.late_ticks, board);
  *board.mutable_players() = servers.players();
  *board.mutable_teams() = servers.teams();
  board.set_summary(servers.summary());
  for (int seat = 0; seat < std::min(board.standings_size(), servers.standings_size()); ++seat)
    board.mutable_standings(seat)->set_winner(servers.standings(seat).winner());
  return board;
}

}  // namespace

ClientSession::ClientSession(Options chosen, Listeners listeners)
    : options(std::move(chosen)),
      wants_start(options.readiness == Readiness::Ready || options.readiness == Readiness::Eager),
      listeners_(std::move(listeners)) {}

void ClientSession::send(const v1::Envelope& message) {
  if (open) output += wire::encode(message);
}

void ClientSession::send_ready() {
  v1::Envelope message;
  message.mutable_ready()->set_ready(wants_start);
  if (!options.spectator) send(message);
}

void ClientSession::notify(const std::string& text) const {
  if (listeners_.on_notice) listeners_.on_notice(text);
}

void ClientSession::start_over() {
  disconnect({});
  failure = match_id = token_ = "";
  outcome.reset();
  replica = {};
}

void ClientSession::send_hello(wire::Time now) {
  open = true;
  last_received = now;
  last_ping_ = now - wire::kPingInterval;
  output.clear();
  decoder_ = wire::Decoder(wire::kMaxDownloadBytes);

  v1::Envelope message;
  v1::Hello& hello = *message.mutable_hello();
  hello.set_match(text::utf8_or_latin1(options.match));
  hello.set_protocol_version(wire::kProtocolVersion);
  hello.set_rules_version(sim::kFirstRulesVersion);
  hello.set_newest_rules_version(sim::kRulesVersion);
  hello.set_role(options.spectator ? v1::ROLE_SPECTATOR : v1::ROLE_PLAYER);
  hello.set_name(std::string(text::truncate(text::utf8_or_latin1(options.name), wire::kMaxPlayerNameBytes)));
  hello.mutable_subscription()->set_inputs(true);
  hello.mutable_subscription()->set_scores(options.scores);
  hello.set_easy(options.readiness == Readiness::Easy || options.readiness == Readiness::Eager);
  hello.set_match_id(match_id);
  hello.set_must_exist(options.must_exist);
  hello.set_token(token_);
  wire::encode(options.credentials, hello);
  hello.set_knows_setup(replica.loaded() && replica.world().tick > 0);  // In a lobby, the host may change it.
  if (options.seat) hello.set_seat(*options.seat);
  if (match_id.empty()) hello.set_team(text::utf8_or_latin1(options.team));
  if (replica.loaded() || options.from_start) hello.set_from_tick(replica.world().tick);
  send(message);
  if (wants_start) send_ready();
}

void ClientSession::disconnect(std::string_view cause) {
  if (welcomed && failure.empty() && !outcome && !std::exchange(reported_loss_, true))
    notify(fmt::format("The connection is lost ({}). Trying again.", cause));
  open = welcomed = has_keyframe_ = false;
  output.clear();
}

void ClientSession::receive(std::string_view bytes, wire::Time now) {
  last_received = now;
  decoder_.feed(bytes);
  try {
    while (open && failure.empty() && decoder_.next(incoming_)) {
      handle(incoming_, now);
      if (listeners_.on_message) listeners_.on_message(incoming_);
    }
  } catch (const wire::ProtocolError& error) {
    failure = fmt::format("the server's answer makes no sense: {}", error.what());
  } catch (const sim::InvalidData& error) {
    failure = fmt::format("the server's world cannot be played: {}", text::printable(error.what()));
  }
}

void ClientSession::handle(const v1::Envelope& message, wire::Time now) {
  switch (message.body_case()) {
    case v1::Envelope::kWelcome:
      return on_welcome(message.welcome());
    case v1::Envelope::kRoster:
      return on_roster(message.roster(), now);
    case v1::Envelope::kKeyframe:
      return on_keyframe(message.keyframe(), now);
    case v1::Envelope::kTick:
      return on_tick(message.tick(), now);
    case v1::Envelope::kFinish:
      return on_finish(message.finish());
    case v1::Envelope::kError:
      return on_error(message.error());
    case v1::Envelope::kNotice:
      return notify(text::printable(message.notice().text()));
    case v1::Envelope::kPong: {
      const auto elapsed =
          static_cast<std::uint64_t>(now.time_since_epoch().count()) - message.pong().stamp();
      return scheduler.clock().note_round_trip(wire::Duration(elapsed));
    }
    case v1::Envelope::kSaid:
      return on_said(message.said());
    case v1::Envelope::kScores:
      return scores.CopyFrom(message.scores());
    case v1::Envelope::kOrderDone:
      if (listeners_.on_order_done) listeners_.on_order_done(message.order_done());
      return;
    default:
      return;  // From a newer server.
  }
}

void ClientSession::on_welcome(const v1::Welcome& welcome) {
  const int given = welcome.has_seat()
                        ? static_cast<int>(std::min<std::uint32_t>(welcome.seat(), sim::kMaxSeats))
                        : sim::kNone;
  if (welcome.match_id() != match_id || given != seat) has_keyframe_ = false;
  if (welcome.match_id() != match_id) {
    if (!match_id.empty()) {  // Each round, and each change of its settings, is agreed to anew.
      wants_start = options.readiness == Readiness::Eager;
      if (wants_start) send_ready();
    }
    match_id = welcome.match_id();
    shown_until_ = 0;
    scores.Clear();
  }
  seat = given;
  token_ = welcome.token();
  id = text::printable(welcome.id());
  if (options.seat != seat) options.seat.reset();
  welcomed = true;
  if (std::exchange(reported_loss_, false)) notify("The connection is back.");
}

void ClientSession::on_roster(const v1::Roster& message, wire::Time now) {
  const Roster before = std::exchange(roster, read_roster(message, now));
  follow_own_entry(message);
  if (before.paused) scheduler.keys().drop_taps();
  if (roster.phase != wire::MatchPhase::Running) return;
  unfinished_id_ = match_id;
  if (before.ticking() && roster.ticking()) return;
  outcome.reset();
  if (has_keyframe_) scheduler.restart(seat, roster, message.tick(), now);
}

void ClientSession::follow_own_entry(const v1::Roster& message) {
  for (const v1::Member& member : message.members()) {
    if (member.id() != id) continue;
    options.name = member.name();
    options.spectator = !member.has_seat() && !member.waiting();
  }
}

void ClientSession::on_keyframe(const v1::Keyframe& keyframe, wire::Time now) {
  const std::optional<Desync> desync = replica.load(keyframe);
  if (seat >= replica.world().stage->seats())
    throw wire::ProtocolError(v1::Error::INVALID, "it gave a seat that the match does not have");
  pilot_names = lineup_of(roster).names;
  live_tick_ = keyframe.live_tick();
  // A server that has restarted may have lost its last ticks, and will play others in their place.
  shown_until_ = std::min(shown_until_, live_tick_);
  if (!std::exchange(has_keyframe_, true)) scheduler.restart(seat, roster, live_tick_, now);
  scheduler.on_world(now);
  if (desync && listeners_.on_desync) listeners_.on_desync(*desync);
}

void ClientSession::on_tick(const v1::SealedTick& tick, wire::Time now) {
  if (tick.tick() >= live_tick_) {
    scheduler.clock().note_tick(tick.tick(), now);
    for (int each = 0; each < std::ssize(roster.places); ++each) {
      Place& place = roster.places[each];
      place.late = sim::SeatSet{tick.late()}.contains(each);
      place.late_ticks += place.late ? 1 : 0;
    }
  }
  if (replica.desynced()) return;
  const bool agreed = replica.play(tick);
  scheduler.on_world(now);
  for (std::size_t each = 0;
       each < std::min({pilot_names.size(), roster.places.size(), replica.inputs().size()}); ++each) {
    if (!sim::pressed(replica.inputs()[each], sim::input::kLeave))
      pilot_names[each] = roster.places[each].name;
  }
  if (!agreed) {
    v1::Envelope message;
    message.mutable_resync()->set_from_tick(replica.world().tick);
    send(message);
  } else if (tick.tick() >= shown_until_) {
    shown_until_ = tick.tick() + 1;
    if (listeners_.on_tick) listeners_.on_tick(replica.world(), replica.events());
  }
}

void ClientSession::on_said(const v1::Said& said) const {
  const std::string name = text::printable(said.name());
  const std::string line = text::printable(said.text());
  const bool seated = said.has_seat() && said.seat() < sim::kMaxSeats;
  if (said.spectators_only()) {
    if (listeners_.on_spectator_chat) listeners_.on_spectator_chat(name, line);
  } else if (listeners_.on_chat) {
    listeners_.on_chat(seated ? static_cast<int>(said.seat()) : sim::kNone, name, line);
  }
}

void ClientSession::on_finish(const v1::Finish& finish) {
  // One that the client missed while it was away is of another world than the replica's.
  const bool missed =
      !has_keyframe_ || (roster.phase == wire::MatchPhase::Lobby && finish.ticks() != replica.world().tick);
  const std::string& round = missed ? unfinished_id_ : match_id;
  if (round == finished_id_ || (!missed && replica.desynced()))
    return;  // It comes again after each keyframe.
  if (!missed &&
      (replica.world().tick != finish.ticks() || sim::state_hash(replica.world()) != finish.hash())) {
    throw wire::ProtocolError(v1::Error::INVALID, "the match ended on another world than its ticks led to");
  }
  finished_id_ = unfinished_id_ = round;
  outcome = {
      .ticks = finish.ticks(),
      .hash = finish.hash(),
      .reason = text::printable(finish.reason()),
      .recording = text::printable(finish.recording()),
      .sha256 = text::printable(finish.sha256()),
      .scoreboard = std::make_shared<v1::Scoreboard>(
          missed ? finish.scoreboard() : final_scoreboard(replica.world(), roster, finish.scoreboard())),
      .standings = std::make_shared<v1::League>(finish.standings())};
  if (listeners_.on_end) listeners_.on_end(*outcome);
}

void ClientSession::on_error(const v1::Error& error) {
  const std::string cause = text::printable(error.message());
  const bool dropped = error.code() == v1::Error::TIMED_OUT || error.code() == v1::Error::TOO_SLOW;
  const bool put_off = error.code() == v1::Error::RESTARTING || error.code() == v1::Error::BUSY;
  if ((welcomed && dropped) || (put_off && !match_id.empty()))
    disconnect(cause);
  else
    failure = cause.empty() ? "the server closed the connection" : cause;
}

wire::Time ClientSession::advance(wire::Time now) {
  // Pings wait for the keyframe, whose size would be taken for delay.
  if (!open || !has_keyframe_ || !failure.empty()) return wire::kNever;
  wire::Time next = wire::kNever;
  if (roster.ticking() && replica.world().tick >= live_tick_) next = scheduler.send_inputs(now, output);
  if (now >= next_ping()) {
    v1::Envelope message;
    message.mutable_ping()->set_stamp(now.time_since_epoch().count());
    send(message);
    last_ping_ = now;
  }
  return std::min(next, next_ping());
}

wire::Time ClientSession::next_ping() const {
  return std::min(last_ping_ + wire::kPingInterval,
                  std::max(last_ping_, last_received) + options.quiet_interval);
}

}  // namespace sortie::client
