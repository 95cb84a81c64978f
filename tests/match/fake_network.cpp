#include "fake_network.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <google/protobuf/text_format.h>

#include "mission/load.h"
#include "recording/playback.h"

namespace sortie::match {
namespace {

constexpr wire::Duration kLongestStall = 1500ms;
constexpr wire::Duration kReconnectTime = 50ms;
// TCP's keepalive is all that finds a client which was cut off before its first ping.
constexpr wire::Duration kKeepaliveTime = 25s;

wire::Time next_due(const Pipe& pipe) {
  return pipe.packets.empty() ? wire::kNever : pipe.packets.front().due;
}

std::string take_packet(Pipe& pipe) {
  std::string bytes = std::move(pipe.packets.front().bytes);
  pipe.packets.pop_front();
  pipe.waiting_bytes -= bytes.size();
  return bytes;
}

}  // namespace

void FakeLink::write(Pipe& pipe, std::string_view bytes) {
  if (closed) return;
  pipe.waiting_bytes += bytes.size();
  pipe.total_bytes += bytes.size();
  do {
    const std::size_t size =
        conditions_.splits ? 1 + network_.draw(2 * static_cast<int>(bytes.size()) + 1) : bytes.size();
    const bool stalls = network_.draw(1000) < conditions_.stall_per_mille;
    wire::Time due =
        network_.now + conditions_.delay + network_.draw(stalls ? kLongestStall : conditions_.jitter);
    if (!pipe.packets.empty()) due = std::max(due, pipe.packets.back().due);
    pipe.packets.push_back({due, std::string(bytes.substr(0, size))});
    bytes.remove_prefix(std::min(size, bytes.size()));
  } while (!bytes.empty());
}

void FakeLink::close() {
  write(down, "");
  closed = true;
}

FakeClient::FakeClient(client::Options options)
    : client(std::move(options),
             {.on_tick = [this](const sim::World& /*world*/,
                                const sim::Events& events) { ticks.push_back(events); },
              .on_chat = [this](int /*seat*/, const std::string& name,
                                const std::string& text) { chat.push_back(name + ": " + text); },
              .on_notice = [this](const std::string& text) { notices.push_back(text); },
              .on_desync = [this](const client::Desync& desync) { desyncs.push_back(desync); }}) {}

std::vector<sim::Tick> FakeClient::ticks_of(sim::EventType type, int seat) const {
  std::vector<sim::Tick> found;
  for (const sim::Events& events : ticks) {
    for (const sim::Event& event : events)
      if (event.type == type && event.seat == seat) found.push_back(events.tick());
  }
  return found;
}

void Probe::send(const wire::Frames& frames) {
  latest = frames;
  if (!reading) unread_bytes += frames->size();
  wire::Decoder decoder(wire::kMaxDownloadBytes);
  decoder.feed(*frames);
  for (v1::Envelope message; decoder.next(message);) messages.push_back(message);
}

std::vector<v1::Envelope> Probe::all(v1::Envelope::BodyCase body) const {
  std::vector<v1::Envelope> found;
  for (const v1::Envelope& message : messages)
    if (message.body_case() == body) found.push_back(message);
  return found;
}

Settings settings_for(const Request& request) {
  static const sim::Mission kDogfight = mission::load_builtin("dogfight").mission;
  return make_settings(request, kDogfight);
}

client::Options bot_options(std::string name) {
  return {.name = std::move(name),
          .readiness = client::Readiness::Easy,
          .pilot = [](const sim::World& world, int seat) { return pilot::fly(world, seat); }};
}

v1::Envelope from_text(const std::string& text) {
  v1::Envelope message;
  if (!google::protobuf::TextFormat::ParseFromString(text, &message)) throw std::invalid_argument(text);
  return message;
}

std::string secret_of(const std::string& name) { return "the secret of the player " + name; }

FakeNetwork::FakeNetwork(const Settings& settings, std::uint32_t seed, Disk present)
    : timeouts_(settings.timeouts),
      match(match_.emplace("m", settings, services(present), Match::Origin::Joined, now)),
      random_(seed) {}

FakeNetwork::FakeNetwork(const Settings& settings, sim::World world)
    : match(match_.emplace("m", settings, services(Disk::None),
                           Unfinished{.id = "scene", .world = std::move(world)}, now)) {}

Services FakeNetwork::services(Disk present) {
  Services services{.make_secret = [this] { return "secret " + std::to_string(++secrets_); }};
  services.tick_budget = 50ms;
  services.cpu_time = [this] { return cpu_time_ += tick_cost; };
  if (present == Disk::None) return services;
  services.save = [this](SavedPart part, std::string bytes) {
    (part == SavedPart::State ? disk.saved.state : disk.saved.settings) = std::move(bytes);
  };
  services.save_claims = [this](const Claims& claims) { disk.claims = claims; };
  services.open_recording = [this](const sim::World& start, const recording::Lineup& lineup,
                                   recording::Label label, std::optional<recording::Ledger> ledger) {
    disk.unfinished = std::make_shared<recording::ByteSink>();
    return std::make_unique<recording::Writer>(disk.unfinished, start, lineup, std::move(label),
                                               std::move(ledger));
  };
  services.close_recording = [this](std::unique_ptr<recording::Writer> writer, const sim::World& last,
                                    const std::string& reason) {
    if (!disk.closes) return;
    writer->finish(last, reason);
    disk.recordings.push_back(std::exchange(disk.unfinished, nullptr)->bytes());
    recording_closed_ = true;
  };
  return services;
}

void FakeNetwork::restart_server() {
  for (FakeClient& user : clients)
    cut(user, std::max(user.connects_at - now, kReconnectTime), /*noticed=*/false);
  links_.clear();
  match_.reset();
  recording_closed_ = false;
  if (!disk.unfinished) {
    match_.emplace("m", Saved(disk.saved), timeouts_, services(Disk::Present), now);
    return;
  }
  recording::Playback playback(recording::from_bytes(disk.unfinished->bytes()));
  playback.seek_to_end();
  match_.emplace("m", read_label(playback.label(), playback.world().stage, timeouts_),
                 services(Disk::Present),
                 Unfinished{.id = playback.label().match_id,
                            .world = playback.world(),
                            .lineup = playback.lineup(),
                            .claims = disk.claims,
                            .writer = std::make_unique<recording::Writer>(disk.unfinished, playback),
                            .saved = disk.saved},
                 now);
}

FakeClient& FakeNetwork::add(client::Options options, const Conditions& conditions) {
  options.match = "m";
  FakeClient& user = clients.emplace_back(std::move(options));
  user.conditions = conditions;
  return user;
}

Probe& FakeNetwork::probe(const std::string& hello, const Address& address) {
  const auto probe = probes_.emplace_back(std::make_shared<Probe>());
  match.join(probe, from_text("hello { match: 'm' protocol_version: 1 " + hello + "}").hello(), now, address);
  return *probe;
}

Probe& FakeNetwork::person(const std::string& name, const std::string& more, const Address& address) {
  Probe& person =
      probe("role: ROLE_PLAYER name: '" + name + "' secret: '" + secret_of(name) + "' " + more, address);
  match.advance(now);
  return person;
}

v1::OrderDone FakeNetwork::admin(const std::string& order) {
  const v1::OrderDone done =
      match.carry_out(read_order(from_text("order { " + order + " }").order(), /*admin=*/true, ""), now);
  match.advance(now);
  return done;
}

void FakeNetwork::send(const Probe& probe, const std::string& message) {
  match.receive(probe, from_text(message), now);
  match.advance(now);
}

void FakeNetwork::cut(FakeClient& user, wire::Duration outage, bool noticed) {
  user.connects_at = now + outage;
  if (!user.link) return;
  const std::shared_ptr<FakeLink> link = std::move(user.link);
  link->up = {};
  if (noticed)
    link->write(link->up, "");
  else
    link->up.packets.push_back({now + kKeepaliveTime, ""});
  user.client.disconnected("cut");
}

void FakeNetwork::run_for(wire::Duration duration) {
  const wire::Time end = now + duration;
  for (wire::Time next = turn(); next <= end; next = turn()) now = std::max(now, next);
  now = end;
}

void FakeNetwork::run_until(const std::function<bool()>& condition) {
  const wire::Time end = now + 10min;
  for (wire::Time next = turn(); !condition(); next = turn()) {
    if (next > end) throw std::runtime_error("waited in vain");
    now = std::max(now, next);
  }
}

wire::Time FakeNetwork::turn() {
  wire::Time next = wire::kNever;
  for (FakeClient& user : clients) next = std::min(next, drive(user));
  for (const std::shared_ptr<FakeLink>& link : links_) serve(link);
  next = std::min(next, match.advance(now));
  if (std::exchange(recording_closed_, false)) {
    match.recorded(std::to_string(disk.recordings.size()), "", now);
    next = now;
  }
  for (const std::shared_ptr<FakeLink>& link : links_) next = std::min(next, next_due(link->up));
  for (const FakeClient& user : clients)
    if (user.link) next = std::min(next, std::max(user.frozen_until, next_due(user.link->down)));
  return next;
}

void FakeNetwork::serve(const std::shared_ptr<FakeLink>& link) {
  while (next_due(link->up) <= now) {
    const std::string bytes = take_packet(link->up);
    if (bytes.empty()) match.drop(*link);
    link->decoder.feed(bytes);
    for (v1::Envelope message; link->decoder.next(message);) {
      if (std::exchange(link->greeted, true)) {
        match.receive(*link, message, now);
      } else {
        check_hello(message);
        match.join(link, message.hello(), now);
      }
    }
  }
}

wire::Time FakeNetwork::drive(FakeClient& user) {
  client::Client& client = user.client;
  if (now < user.frozen_until) return user.frozen_until;
  const bool done = client.left() || !client.failure().empty();
  if (!user.link && !done && now >= user.connects_at) {
    user.link = links_.emplace_back(std::make_shared<FakeLink>(*this, user.conditions));
    client.connected(now);
  }
  while (user.link && next_due(user.link->down) <= now) {
    const std::string bytes = take_packet(user.link->down);
    if (bytes.empty())
      cut(user, kReconnectTime);
    else
      client.receive(bytes, now);
  }
  if (user.link && !done && client.wants_new_connection(now)) cut(user, kReconnectTime);
  if (!user.link) return done ? wire::kNever : user.connects_at;

  const wire::Time next = client.advance(now);
  if (const std::string bytes = client.take_output(); !bytes.empty()) user.link->write(user.link->up, bytes);
  return std::min(next, now + wire::kPingInterval);
}

}  // namespace sortie::match
