#include "client/client.h"

#include <utility>

#include <fmt/format.h>

#include "client/session.h"
#include "codec/scoreboard.h"
#include "text/text.h"

namespace sortie::client {

Client::Client(Options options, Listeners listeners)
    : session_(std::make_unique<ClientSession>(std::move(options), std::move(listeners))) {}

Client::~Client() = default;

Keys& Client::keys() { return session_->scheduler.keys(); }

void Client::set_ready(bool ready) {
  session_->wants_start = ready;
  session_->send_ready();
}

void Client::say(std::string_view text, bool spectators_only) {
  v1::Envelope message;
  message.mutable_say()->set_spectators_only(spectators_only);
  message.mutable_say()->set_text(
      std::string(text::truncate(text::utf8_or_latin1(text), wire::kMaxChatBytes)));
  session_->send(message);
}

void Client::rematch() {
  if (!session_->failure.empty() && session_->outcome) return session_->start_over();
  v1::Envelope message;
  message.mutable_rematch();
  if (!session_->options.spectator) session_->send(message);
}

void Client::take_seat(int seat) {
  v1::Envelope message;
  message.mutable_take_seat()->set_seat(seat);
  session_->send(message);
}

void Client::join_team(int team) {
  v1::Envelope message;
  message.mutable_take_seat()->set_team(team);
  session_->send(message);
}

void Client::spectate() {
  v1::Envelope message;
  message.mutable_take_seat()->set_watch(true);
  session_->send(message);
}

void Client::rename(std::string_view name) {
  v1::Envelope message;
  message.mutable_rename()->set_name(
      std::string(text::truncate(text::utf8_or_latin1(name), wire::kMaxPlayerNameBytes)));
  session_->send(message);
}

void Client::add_bot() {
  v1::Envelope message;
  message.mutable_add_bot();
  if (!session_->options.spectator) session_->send(message);
}

void Client::order(const v1::Order& order) {
  v1::Envelope message;
  *message.mutable_order() = order;
  session_->send(message);
}

void Client::send(const v1::Envelope& message) { session_->send(message); }

void Client::leave() {
  v1::Envelope message;
  message.mutable_leave();
  session_->send(message);
  session_->left = true;
  session_->open = session_->welcomed = false;
}

const Roster& Client::roster() const { return session_->roster; }

// A new seat comes just before the world that has it.
int Client::seat() const {
  return world() == nullptr || session_->seat < world()->stage->seats() ? session_->seat : sim::kNone;
}

const std::vector<std::string>& Client::pilot_names() const { return session_->pilot_names; }
const std::string& Client::id() const { return session_->id; }
const v1::Scoreboard& Client::scores() const { return session_->scores; }
bool Client::online() const { return session_->welcomed; }
const sim::World* Client::world() const {
  return session_->replica.loaded() ? &session_->replica.world() : nullptr;
}
const std::optional<Outcome>& Client::outcome() const { return session_->outcome; }
wire::Duration Client::round_trip() const { return session_->scheduler.clock().round_trip(); }
const std::string& Client::failure() const { return session_->failure; }
bool Client::joined() const { return !session_->match_id.empty(); }
bool Client::left() const { return session_->left; }

std::optional<Interpolation> Client::interpolation(wire::Time now) {
  if (world() == nullptr) return std::nullopt;
  return session_->scheduler.interpolation(now);
}

std::optional<Interpolation> Client::preview(wire::Time now) {
  if (!roster().ticking() || seat() == sim::kNone) return interpolation(now);
  if (world() == nullptr) return std::nullopt;
  return session_->scheduler.preview(now);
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
