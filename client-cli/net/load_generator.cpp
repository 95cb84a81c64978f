#include "client-cli/net/load_generator.h"

#include <algorithm>
#include <deque>
#include <optional>
#include <random>
#include <vector>

#include <fmt/format.h>

#include "client-cli/net/connector.h"
#include "sim/world/input.h"
#include "text/text.h"

namespace sortie::net {
namespace {

// Matches start one by one, so that their ticks are spread over the period as those of strangers would be.
constexpr wire::Duration kMatchInterval = std::chrono::microseconds(3100);
constexpr wire::Duration kStartTime = std::chrono::seconds(30);

struct Crowd {
  asio::io_context context;
  v1::Envelope incoming;
  v1::Envelope control;
  std::minstd_rand random;
  int playing = 0;
  bool measuring = false;
  LoadReport report;
};

class Extra {
 public:
  Extra(Crowd& crowd, const Address& server, const std::string& match) : crowd_(crowd) {
    connector_.emplace(crowd.context, server, [this, server, match](ErrorCode error, Carrier carrier) {
      if (error) throw unreachable(server, error.message());
      channel_ = Channel::open(std::move(carrier), crowd_.context.get_executor(),
                               {[this](Channel& /*channel*/, std::string_view bytes) { receive(bytes); },
                                [](Channel& /*channel*/, const std::string& cause) {
                                  throw std::runtime_error("a player's connection is lost: " + cause);
                                }});
      greet(match);
    });
  }

  void add_lateness(std::vector<wire::Duration>& out) const {
    for (const wire::Time origin : origins_) out.push_back(origin - earliest_origin_);
  }

 private:
  void greet(const std::string& match) {
    v1::Envelope message;
    v1::Hello& hello = *message.mutable_hello();
    hello.set_match(match);
    hello.set_protocol_version(wire::kProtocolVersion);
    hello.set_role(v1::ROLE_PLAYER);
    hello.set_knows_setup(true);  // It has no use for one.
    hello.mutable_subscription()->set_inputs(true);
    channel_->send(match::frames_of(message));
  }

  void receive(std::string_view bytes) {
    if (crowd_.measuring) crowd_.report.bytes += bytes.size();
    decoder_.feed(bytes);
    for (v1::Envelope& message = crowd_.incoming; decoder_.next(message);) {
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
    if (earliest_origin_ == wire::kNever) ++crowd_.playing;
    earliest_origin_ = std::min(earliest_origin_, origin);
    if (crowd_.measuring) origins_.push_back(origin);

    const auto sometimes = [this](unsigned one_in, sim::Input key) {
      return crowd_.random() % one_in == 0 ? key : 0;
    };
    crowd_.control.mutable_control()->set_tick(tick + 1);
    crowd_.control.mutable_control()->set_keys(kThrottleUp | sometimes(8, kPullUp) |
                                               sometimes(12, kPushDown) | sometimes(5, kGun) |
                                               sometimes(80, kBomb));
    channel_->send(match::frames_of(crowd_.control));
  }

  Crowd& crowd_;
  std::optional<Connector> connector_;
  std::shared_ptr<Channel> channel_;
  wire::Decoder decoder_{wire::kMaxDownloadBytes};
  wire::Duration period_{};
  // For each tick, when tick 0 would have come had it been as late.
  std::vector<wire::Time> origins_;
  wire::Time earliest_origin_ = wire::kNever;
};

}  // namespace

LoadReport apply_load(const LoadPlan& plan) {
  Crowd crowd;
  std::deque<Extra> extras;
  const unsigned run = std::random_device()();
  for (int match = 0; match < plan.matches; ++match) {
    for (int seat = 0; seat < plan.seats; ++seat)
      extras.emplace_back(crowd, plan.server, fmt::format("load-{:08x}-{}", run, match));
    crowd.context.run_for(kMatchInterval);
  }
  for (const wire::Time limit = now() + kStartTime; crowd.playing < std::ssize(extras);) {
    if (crowd.context.run_one_until(limit) == 0) {
      throw std::runtime_error(
          fmt::format("not every match has started: have they more than {} seats?", plan.seats));
    }
  }
  crowd.context.run_for(std::chrono::seconds(1));  // For the last joins to settle.

  plan.on_steady();
  crowd.measuring = true;
  crowd.context.run_for(plan.length);

  std::vector<wire::Duration> lateness;
  for (const Extra& extra : extras) extra.add_lateness(lateness);
  if (lateness.empty()) throw std::runtime_error("no tick came in that time");
  std::ranges::sort(lateness);
  LoadReport report = crowd.report;
  report.ticks = lateness.size();
  report.median_lateness = lateness[lateness.size() / 2];
  report.p99_lateness = lateness[lateness.size() * 99 / 100];
  report.worst_lateness = lateness.back();
  return report;
}

}  // namespace sortie::net
