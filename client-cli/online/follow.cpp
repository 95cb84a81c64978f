#include "client-cli/online/follow.h"

#include <csignal>
#include <iostream>
#include <utility>

#include <fmt/format.h>

#include "client-cli/net/connection.h"
#include "client-cli/net/desync_report.h"
#include "codec/event.h"
#include "codec/json.h"
#include "codec/scoreboard.h"
#include "sortie/v1/world.pb.h"

namespace sortie::cli {
namespace {

volatile std::sig_atomic_t caught_signal = 0;

void catch_signal(int signal) {
  caught_signal = signal;
  std::signal(signal, SIG_DFL);
}

class Follower {
 public:
  Follower(client::Options options, const OutputOptions& output)
      : output_(output),
        client_(std::move(options),
                {.on_tick = std::bind_front(&Follower::print_events, this),
                 .on_chat = [](int /*seat*/, const std::string& name,
                               const std::string& text) { std::cerr << name << ": " << text << '\n'; },
                 .on_notice = [](const std::string& text) { std::cerr << text << '\n'; },
                 .on_desync = std::bind_front(&Follower::report, this),
                 .on_end = std::bind_front(&Follower::print_result, this)}) {}

  void run(const net::Address& server);

 private:
  void print_events(const sim::World& world, const sim::Events& events) const;
  void report(const client::Desync& desync);
  void print_result(const client::Outcome& outcome);

  const OutputOptions& output_;
  client::Client client_;
  int desyncs_ = 0;
  bool ended_ = false;
};

void Follower::run(const net::Address& server) {
  net::Connection connection(server, client_);
  bool announced = false;
  while (!ended_ && caught_signal == 0 && std::cout.flush()) {
    connection.poll(std::chrono::milliseconds(100));
    if (ended_ || client_.world() == nullptr || std::exchange(announced, true)) continue;
    const client::Roster& roster = client_.roster();
    std::cerr << fmt::format(
        "{} {}: {}, {} rules, {} seats{}\n",
        client_.seat() == sim::kNone ? "Watching" : fmt::format("In seat {} of", client_.seat()),
        roster.match, roster.mission, roster.rules, roster.places.size(),
        roster.phase == wire::Phase::Lobby ? ". Waiting for players." : "");
  }
  if (!ended_) client_.leave();
}

void Follower::print_events(const sim::World& world, const sim::Events& events) const {
  for (int index = 0; index < events.size() && !ended_; ++index) {
    if (!output_.wants(events[index].type)) continue;
    if (output_.json) {
      std::cout << codec::json_line(*world.stage, events, index) << '\n';
    } else {
      std::cout << fmt::format(
          "{:>6}  {}\n", events.tick(),
          codec::sentence(*world.stage, events, index, lineup_of(client_.roster()).names));
    }
  }
}

void Follower::report(const client::Desync& desync) {
  ++desyncs_;
  std::cerr << client::save_desync_report(desync, describe_desync(desync, client_), ".") << '\n';
}

// The hash and the scores are the replica's own, not the server's word for them.
void Follower::print_result(const client::Outcome& outcome) {
  if (std::exchange(ended_, true)) return;
  if (!outcome.reason.empty()) std::cerr << "The match was cut short: " << outcome.reason << ".\n";
  if (!output_.result) return;
  const recording::Lineup lineup = lineup_of(client_.roster());
  v1::Scoreboard board;
  codec::encode_scoreboard(*client_.world(), lineup.names, lineup.late_ticks, board);
  if (!output_.json) {
    std::cout << codec::scoreboard_text(board);
    if (outcome.recording.empty()) return;
    std::cout << fmt::format("Recorded as {}\nSHA-256 {}\n", outcome.recording, outcome.sha256);
    return;
  }
  codec::Json more{{"desyncs", desyncs_}};
  if (client_.seat() != sim::kNone) more["seat"] = client_.seat();
  if (!outcome.reason.empty()) more["reason"] = outcome.reason;
  if (!outcome.recording.empty()) more.update({{"recording", outcome.recording}, {"sha256", outcome.sha256}});
  std::cout << codec::result_line(board, codec::to_line(more)) << '\n';
}

}  // namespace

void follow(const net::Address& server, client::Options options, const OutputOptions& output) {
  std::signal(SIGINT, catch_signal);
  std::signal(SIGTERM, catch_signal);
  Follower(std::move(options), output).run(server);
  if (caught_signal == 0) return;
  std::cout.flush();
  std::raise(caught_signal);
}

}  // namespace sortie::cli
