#include "client/client.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "client/input_scheduler.h"
#include "client/replica.h"
#include "codec/scoreboard.h"
#include "sim/mission/validate.h"
#include "sim/world/hash.h"
#include "text/text.h"
#include "wire/framing.h"

namespace sortie::client {

// The conversation with the server. The replica and the scheduler do the rest.
class Client::Session {
 public:
  Session(Options chosen, Listeners listeners)
      : options(std::move(chosen)),
        wants_start(options.readiness == Readiness::Ready),
        listeners_(std::move(listeners)) {}

  void send_hello(wire::Time now);
  void disconnect(std::string_view cause);
  void receive(std::string_view bytes, wire::Time now);
  wire::Time advance(wire::Time now);

  void send(const v1::Envelope& message) {
    if (open) output += wire::encode(message);
  }
  void send_ready() {
    v1::Envelope message;
    message.mutable_ready()->set_ready(wants_start);
    if (!options.spectator) send(message);
  }

  Options options;
  Replica replica;
  InputScheduler scheduler{options, replica};
  Roster roster;
  std::optional<Outcome> outcome;
  std::string failure;
  std::string output;

  std::string match_id;
  int seat = sim::kNone;
  bool wants_start;
  bool open = false;      // A connection is up,
  bool welcomed = false;  // and the server has answered on it.
  bool left = false;
  wire::Time last_received;

 private:
  void read(const v1::Envelope& message, wire::Time now);
  void on_welcome(const v1::Welcome& welcome);
  void check_seat();
  void on_roster(const v1::Roster& message, wire::Time now);
  void on_keyframe(const v1::Keyframe& keyframe, wire::Time now);
  void on_tick(const v1::SealedTick& tick, wire::Time now);
  void on_finish(const v1::Finish& finish);
  void on_error(const v1::Error& error);
  void notify(const std::string& text) const {
    if (listeners_.on_notice) listeners_.on_notice(text);
  }

  Listeners listeners_;
  wire::Decoder decoder_;
  v1::Envelope incoming_;
  std::string token_;
  std::string finished_id_;
  bool has_keyframe_ = false;  // A keyframe has come on this connection, for this match.
  bool lost_ = false;          // The user has been told that the connection is.
  sim::Tick live_tick_ = 0;    // Earlier ticks are catching up, and say nothing about the server's clock.
  sim::Tick shown_until_ = 0;
  wire::Time next_ping_;
};

void Client::Session::send_hello(wire::Time now) {
  open = true;
  last_received = next_ping_ = now;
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
  hello.set_easy(options.readiness == Readiness::Easy);
  hello.set_match_id(match_id);
  hello.set_token(token_);
  wire::encode(options.credentials, hello);
  hello.set_knows_setup(replica.loaded());
  if (options.seat) hello.set_seat(*options.seat);
  if (replica.loaded() || options.from_start) hello.set_from_tick(replica.world().tick);
  send(message);
  if (wants_start) send_ready();
}

void Client::Session::disconnect(std::string_view cause) {
  if (welcomed && failure.empty() && !outcome && !std::exchange(lost_, true))
    notify(fmt::format("The connection is lost ({}). Trying again.", cause));
  open = welcomed = has_keyframe_ = false;
  output.clear();
}

void Client::Session::receive(std::string_view bytes, wire::Time now) {
  last_received = now;
  decoder_.feed(bytes);
  try {
    while (open && failure.empty() && decoder_.next(incoming_)) read(incoming_, now);
  } catch (const wire::ProtocolError& error) {
    failure = fmt::format("the server's answer makes no sense: {}", error.what());
  } catch (const sim::InvalidData& error) {
    failure = fmt::format("the server's world cannot be played: {}", text::printable(error.what()));
  }
}

void Client::Session::read(const v1::Envelope& message, wire::Time now) {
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
    case v1::Envelope::kSaid: {
      const v1::Said& said = message.said();
      if (!listeners_.on_chat) return;
      const bool seated = said.has_seat() && said.seat() < roster.places.size();
      return listeners_.on_chat(seated ? static_cast<int>(said.seat()) : sim::kNone,
                                text::printable(said.name()), text::printable(said.text()));
    }
    default:
      return;  // From a newer server.
  }
}

void Client::Session::on_welcome(const v1::Welcome& welcome) {
  if (welcome.match_id() != match_id) {
    if (!match_id.empty()) wants_start = false;  // Each rematch is asked for anew.
    match_id = welcome.match_id();
    shown_until_ = 0;
    has_keyframe_ = false;
  }
  token_ = welcome.token();
  seat = welcome.has_seat() ? static_cast<int>(std::min<std::uint32_t>(welcome.seat(), sim::kMaxSeats))
                            : sim::kNone;
  check_seat();
  welcomed = true;
  if (std::exchange(lost_, false)) notify("The connection is back.");
}

void Client::Session::check_seat() {
  if (!replica.loaded() || seat < replica.world().stage->seats()) return;
  seat = sim::kNone;
  throw wire::ProtocolError(v1::Error::INVALID, "it gave a seat that the match does not have");
}

void Client::Session::on_roster(const v1::Roster& message, wire::Time now) {
  const bool was_ticking = roster.ticking();
  roster = read_roster(message);
  if (roster.phase != wire::Phase::Running || (was_ticking && roster.ticking())) return;
  outcome.reset();
  if (has_keyframe_) scheduler.restart(seat, roster, message.tick(), now);
}

void Client::Session::on_keyframe(const v1::Keyframe& keyframe, wire::Time now) {
  const std::optional<Desync> desync = replica.load(keyframe);
  check_seat();
  live_tick_ = keyframe.live_tick();
  // A server that has restarted may have lost its last ticks, and will play others in their place.
  shown_until_ = std::min(shown_until_, live_tick_);
  if (!std::exchange(has_keyframe_, true)) scheduler.restart(seat, roster, live_tick_, now);
  scheduler.on_world(now);
  if (desync && listeners_.on_desync) listeners_.on_desync(*desync);
}

void Client::Session::on_tick(const v1::SealedTick& tick, wire::Time now) {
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
  if (!agreed) {
    v1::Envelope message;
    message.mutable_resync()->set_from_tick(replica.world().tick);
    send(message);
  } else if (tick.tick() >= shown_until_) {
    shown_until_ = tick.tick() + 1;
    if (listeners_.on_tick) listeners_.on_tick(replica.world(), replica.events());
  }
}

void Client::Session::on_finish(const v1::Finish& finish) {
  if (replica.desynced() || finished_id_ == match_id) return;  // It comes again after each keyframe.
  if (!replica.loaded() || replica.world().tick != finish.ticks() ||
      sim::state_hash(replica.world()) != finish.hash()) {
    throw wire::ProtocolError(v1::Error::INVALID, "the match ended on another world than its ticks led to");
  }
  finished_id_ = match_id;
  outcome = {.ticks = finish.ticks(),
             .hash = finish.hash(),
             .reason = text::printable(finish.reason()),
             .recording = text::printable(finish.recording()),
             .sha256 = text::printable(finish.sha256())};
  if (listeners_.on_end) listeners_.on_end(*outcome);
}

void Client::Session::on_error(const v1::Error& error) {
  const std::string cause = text::printable(error.message());
  const bool dropped = error.code() == v1::Error::TIMED_OUT || error.code() == v1::Error::TOO_SLOW;
  const bool put_off = error.code() == v1::Error::RESTARTING || error.code() == v1::Error::BUSY;
  if ((welcomed && dropped) || (put_off && !match_id.empty()))
    disconnect(cause);
  else
    failure = cause.empty() ? "the server closed the connection" : cause;
}

wire::Time Client::Session::advance(wire::Time now) {
  // Pings wait for the keyframe, whose size would be taken for delay.
  if (!open || !has_keyframe_ || !failure.empty()) return wire::kNever;
  wire::Time next = wire::kNever;
  if (roster.ticking() && replica.world().tick >= live_tick_) next = scheduler.send_inputs(now, output);
  if (now >= next_ping_) {
    v1::Envelope message;
    message.mutable_ping()->set_stamp(now.time_since_epoch().count());
    send(message);
    next_ping_ = now + wire::kPingInterval;
  }
  return std::min(next, next_ping_);
}

Client::Client(Options options, Listeners listeners)
    : session_(std::make_unique<Session>(std::move(options), std::move(listeners))) {}

Client::~Client() = default;

Keys& Client::keys() { return session_->scheduler.keys(); }

void Client::set_ready(bool ready) {
  session_->wants_start = ready;
  session_->send_ready();
}

void Client::say(std::string_view text) {
  v1::Envelope message;
  message.mutable_say()->set_text(
      std::string(text::truncate(text::utf8_or_latin1(text), wire::kMaxChatBytes)));
  session_->send(message);
}

void Client::rematch() {
  v1::Envelope message;
  message.mutable_rematch();
  if (!session_->options.spectator) session_->send(message);
}

void Client::leave() {
  v1::Envelope message;
  message.mutable_leave();
  session_->send(message);
  session_->left = true;
  session_->open = session_->welcomed = false;
}

const Roster& Client::roster() const { return session_->roster; }
int Client::seat() const { return session_->seat; }
bool Client::online() const { return session_->welcomed; }
const sim::World* Client::world() const {
  return session_->replica.loaded() ? &session_->replica.world() : nullptr;
}
const std::optional<Outcome>& Client::outcome() const { return session_->outcome; }
wire::Duration Client::round_trip() const { return session_->scheduler.clock().round_trip(); }
const std::string& Client::failure() const { return session_->failure; }
bool Client::joined() const { return !session_->match_id.empty(); }
bool Client::left() const { return session_->left; }

std::optional<Interpolation> Client::scene(wire::Time now) {
  if (world() == nullptr) return std::nullopt;
  return session_->scheduler.scene(now);
}

void Client::connected(wire::Time now) { session_->send_hello(now); }
void Client::disconnected(std::string_view cause) { session_->disconnect(cause); }
void Client::receive(std::string_view bytes, wire::Time now) { session_->receive(bytes, now); }
wire::Time Client::advance(wire::Time now) { return session_->advance(now); }
std::string Client::take_output() { return std::exchange(session_->output, {}); }

bool Client::wants_new_connection(wire::Time now) const {
  return !session_->open || now - session_->last_received > wire::kServerTimeout;
}

void Client::tamper(const std::function<void(sim::World&)>& change) { change(session_->replica.world()); }

std::string describe_desync(const Desync& desync, const Client& client) {
  const sim::Setup& setup = client.world()->stage->setup;
  return fmt::format(
      "match: {}\nmission: {}\nrules: {}, version {}\nseed: {}\nseat: {}\ntick: {}\n"
      "this client's hash: {}\nthe server's hash: {}\nfirst difference, this client against the server: {}\n",
      client.roster().match, client.roster().mission, client.roster().rules, setup.rules_version, setup.seed,
      client.seat() == sim::kNone ? "none" : std::to_string(client.seat()), desync.tick,
      codec::hash_text(desync.our_hash), codec::hash_text(desync.server_hash), desync.difference);
}

}  // namespace sortie::client
