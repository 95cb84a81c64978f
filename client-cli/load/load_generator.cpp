#include "client-cli/load/load_generator.h"

#include <algorithm>
#include <deque>
#include <optional>
#include <random>
#include <vector>

#include <fmt/format.h>

#include "client-cli/load/websocket_client.h"
#include "client-cli/net/connector.h"
#include "client-cli/net/rpc_client.h"
#include "sim/core/rules_version.h"
#include "sim/world/input.h"
#include "text/text.h"

namespace sortie::cli {
namespace {

using net::Channel;
using net::now;

// Matches start one by one, so that their ticks are spread over the period as those of strangers would be.
constexpr wire::Duration kMatchInterval = std::chrono::microseconds(3100);
constexpr wire::Duration kStartTime = std::chrono::seconds(30);

struct Load {
  const LoadPlan& plan;
  net::asio::io_context context;
  v1::Envelope incoming;
  v1::Envelope control;
  std::minstd_rand random;
  int playing = 0;
  bool measuring = false;
  LoadReport report;
};

// With the settings that client-web/src/live/create.js sends, but with no time limit.
void create_quick_match(const LoadPlan& plan, const std::string& match) {
  constexpr int kTicksASecond = static_cast<int>(wire::kDefaultTickRate);
  v1::Envelope request;
  v1::CreateMatch& settings = *request.mutable_create_match();
  settings.set_seats(plan.seats);
  settings.set_bots(0);
  settings.set_fill(true);
  settings.set_skill("novice");
  settings.set_ticks(0);
  settings.set_protection(3 * kTicksASecond);
  net::RpcClient(plan.server, match).ask(request, v1::Envelope::kMatchCreated);
}

class FakePlayer {
 public:
  FakePlayer(Load& load, const std::string& match) : load_(load) {
    connector_.emplace(
        load.context, load.plan.server, [this, match](net::ErrorCode error, net::Stream stream) {
          if (error) throw net::unreachable(load_.plan.server, error.message());
          if (load_.plan.fly_now) stream.layers.push_back(make_websocket_client(load_.plan.server, match));
          channel_ = Channel::open(std::move(stream), load_.context.get_executor(),
                                   {[this](Channel& /*channel*/, std::string_view bytes) { receive(bytes); },
                                    [](Channel& /*channel*/, const std::string& cause) {
                                      throw std::runtime_error("a player's connection is lost: " + cause);
                                    }});
          send_hello(match);
        });
  }

  void add_lateness(std::vector<wire::Duration>& out) const {
    for (const wire::Time origin : origins_) out.push_back(origin - earliest_origin_);
  }

 private:
  void send_hello(const std::string& match) {
    v1::Envelope message;
    v1::Hello& hello = *message.mutable_hello();
    hello.set_match(match);
    hello.set_protocol_version(wire::kProtocolVersion);
    hello.set_role(v1::ROLE_PLAYER);
    hello.set_rules_version(sim::kFirstRulesVersion);
    hello.set_newest_rules_version(sim::kRulesVersion);
    hello.set_knows_setup(true);  // It has no use for one.
    hello.mutable_subscription()->set_inputs(true);
    hello.mutable_subscription()->set_scores(load_.plan.fly_now);
    channel_->send(wire::frames_of(message));
    if (!load_.plan.fly_now) return;
    message.mutable_ready()->set_ready(true);
    channel_->send(wire::frames_of(message));
  }

  void receive(std::string_view bytes) {
    if (load_.measuring) load_.report.bytes += bytes.size();
    decoder_.feed(bytes);
    for (v1::Envelope& message = load_.incoming; decoder_.next(message);) {
      if (message.has_tick()) answer(message.tick().tick());
      if (message.has_roster()) learn_period(message.roster());
      if (message.has_error()) throw std::runtime_error(text::printable(message.error().message()));
      if (message.has_finish())
        throw std::runtime_error("a match has ended: start the server with --ticks 0");
    }
  }

  void learn_period(const v1::Roster& roster) {
    if (roster.pacing() != v1::PACING_REALTIME || !(roster.tick_rate() >= wire::kMinTickRate))
      throw std::runtime_error("the server's matches must be realtime");
    period_ = wire::tick_period(roster.tick_rate());
  }

  // Full throttle, a wavering stick, bursts of fire and the odd bomb: it takes off, shoots and crashes.
  void answer(sim::Tick tick) {
    using namespace sim::input;
    const wire::Time origin = now() - period_ * tick;
    if (earliest_origin_ == wire::kNever) ++load_.playing;
    earliest_origin_ = std::min(earliest_origin_, origin);
    if (load_.measuring) origins_.push_back(origin);

    const auto sometimes = [this](unsigned one_in, sim::Input key) {
      return load_.random() % one_in == 0 ? key : 0;
    };
    load_.control.mutable_control()->set_tick(tick + 1);
    load_.control.mutable_control()->set_keys(kThrottleUp | sometimes(8, kPullUp) | sometimes(12, kPushDown) |
                                              sometimes(5, kGun) | sometimes(80, kBomb));
    channel_->send(wire::frames_of(load_.control));
    if (load_.plan.fly_now && now() >= next_ping_) ping();
  }

  void ping() {
    v1::Envelope message;
    message.mutable_ping()->set_stamp(now().time_since_epoch().count());
    channel_->send(wire::frames_of(message));
    next_ping_ = now() + wire::kPingInterval - period_ / 2;
  }

  Load& load_;
  std::optional<net::Connector> connector_;
  std::shared_ptr<Channel> channel_;
  wire::Decoder decoder_{wire::kMaxDownloadBytes};
  wire::Duration period_{};
  wire::Time next_ping_;
  // For each tick, when tick 0 would have come had it been as late.
  std::vector<wire::Time> origins_;
  wire::Time earliest_origin_ = wire::kNever;
};

}  // namespace

LoadReport apply_load(const LoadPlan& plan) {
  Load load{plan};
  std::deque<FakePlayer> players;
  const unsigned run = std::random_device()();
  for (int match = 0; match < plan.matches; ++match) {
    const std::string name = fmt::format("load-{:08x}-{}", run, match);
    if (plan.fly_now) create_quick_match(plan, name);
    for (int left = plan.players() / plan.matches; left > 0; --left) players.emplace_back(load, name);
    load.context.run_for(kMatchInterval);
  }
  for (const wire::Time limit = now() + kStartTime; load.playing < std::ssize(players);) {
    if (load.context.run_one_until(limit) == 0) {
      throw std::runtime_error(
          fmt::format("not every match has started: have they more than {} seats?", plan.seats));
    }
  }
  load.context.run_for(std::chrono::seconds(1));  // For the last joins to settle.

  plan.on_steady();
  load.measuring = true;
  load.context.run_for(plan.length);

  std::vector<wire::Duration> lateness;
  for (const FakePlayer& player : players) player.add_lateness(lateness);
  if (lateness.empty()) throw std::runtime_error("no tick came in that time");
  std::ranges::sort(lateness);
  LoadReport report = load.report;
  report.ticks = lateness.size();
  report.median_lateness = lateness[lateness.size() / 2];
  report.p99_lateness = lateness[lateness.size() * 99 / 100];
  report.worst_lateness = lateness.back();
  return report;
}

}  // namespace sortie::cli
