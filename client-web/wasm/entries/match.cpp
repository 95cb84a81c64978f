// A replica of a match on a server. src/live/session.js is its transport, and gives it the time.
#include <algorithm>
#include <chrono>
#include <optional>
#include <utility>
#include <vector>

#include "client/client.h"
#include "codec/scoreboard.h"
#include "entries/entry.h"
#include "entries/keys.h"
#include "entries/message_json.h"
#include "entries/presenter.h"
#include "sim/world/hash.h"

namespace sortie::web {
namespace {

using Milliseconds = std::chrono::duration<double, std::milli>;

// While the server has nothing to say it is pinged this often, so that a cut shows within a second.
constexpr auto kQuietInterval = std::chrono::milliseconds(200);

struct Replication {
  explicit Replication(client::Options options) : client(std::move(options), listeners()) {}

  client::Listeners listeners() {
    return {
        .on_tick =
            [this](const sim::World& world, const sim::Events& events) {
              presenter.write_tick(world, events, client.pilot_names(), *news.emplace_back().mutable_tick());
            },
        .on_desync = [this](const client::Desync& found) { desync = describe_desync(found, client); },
        .on_message = [this](const v1::Envelope& message) { pass_on(message); },
    };
  }

  void pass_on(const v1::Envelope& message) {
    if (message.has_keyframe())
      presenter.write_keyframe(*client.world(), *news.emplace_back().mutable_keyframe());
    else if (!message.has_tick() && !message.has_pong())
      news.push_back(message);
  }

  client::Client client;
  Presenter presenter;
  // For the next reply.
  std::vector<v1::Envelope> news;
  std::string desync;
};

std::optional<Replication> replication;

client::Client& match_client() { return replication.value().client; }

wire::Time time_of(const Call& call) {
  return wire::Time(
      std::chrono::duration_cast<wire::Duration>(Milliseconds(call.args.at("now").get<double>())));
}

}  // namespace

SORTIE_ENTRY(match_join) {
  const codec::Json& args = call.args;
  replication.emplace(
      client::Options{.match = args.at("match"),
                      .name = args.at("name"),
                      .spectator = args.at("spectator"),
                      .scores = true,
                      .credentials = {.password = args.at("password"), .secret = args.at("secret")},
                      .must_exist = true,
                      .quiet_interval = kQuietInterval});
}

SORTIE_ENTRY(match_connected) { match_client().connected(time_of(call)); }
SORTIE_ENTRY(match_disconnected) { match_client().disconnected({}); }
SORTIE_ENTRY(match_keys) { hold_keys(call, match_client().keys()); }

SORTIE_ENTRY(match_send) {
  v1::Envelope message;
  read_json(call.args, message);
  match_client().send(message);
}

// Takes the bytes that have come, if any, and does what is due. It gives the bytes to send.
SORTIE_ENTRY(match_advance) {
  client::Client& client = match_client();
  const wire::Time now = time_of(call);
  if (!call.bytes.empty()) client.receive(call.bytes, now);
  const wire::Time next = std::min(client.advance(now), now + kQuietInterval);
  reply.add("messages", std::exchange(replication.value().news, {}));
  reply.add("desync", std::exchange(replication.value().desync, {}));
  reply.add("failure", client.failure());
  reply.add("wantsNewConnection", client.wants_new_connection(now));
  reply.add("roundTrip", Milliseconds(client.round_trip()).count());
  reply.add("wait", Milliseconds(next - now).count());
  reply.bytes = client.take_output();
}

// Of the replica's own world.
SORTIE_ENTRY(match_hash) {
  const sim::World* const world = match_client().world();
  reply.add("hash", world == nullptr ? "" : codec::hash_text(sim::state_hash(*world)));
}

SORTIE_ENTRY(match_motion) {
  replication.value().presenter.add_motion(match_client().preview(time_of(call)).value(), reply);
}

// Changes the replica behind the server's back, to show that a desync is caught and mended.
SORTIE_ENTRY(match_tamper) {
  match_client().tamper([](sim::World& world) { ++world.seats.front().shots_fired; });
}

}  // namespace sortie::web
