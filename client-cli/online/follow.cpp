#include "client-cli/online/follow.h"

#include <csignal>
#include <iostream>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "client-cli/net/desync_report.h"
#include "client-cli/net/server_connection.h"
#include "codec/event.h"
#include "codec/json.h"
#include "codec/league.h"
#include "codec/scoreboard.h"
#include "sortie/v1/world.pb.h"

namespace sortie::cli {
namespace {

volatile std::sig_atomic_t caught_signal = 0;

void catch_signal(int signal) {
  caught_signal = signal;
  std::signal(signal, SIG_DFL);
}

void print_chat(std::string_view mark, const std::string& name, const std::string& text) {
  std::cerr << fmt::format("{}{}: {}\n", mark, name, text);
}

class Follower {
 public:
  Follower(client::Options options, const OutputOptions& output, int rounds)
      : output_(output),
        rounds_left_(rounds),
        client_(std::move(options), {.on_tick = std::bind_front(&Follower::print_events, this),
                                     .on_chat =
                                         [](int seat, const std::string& name, const std::string& text) {
                                           print_chat(seat == sim::kNone ? "[spectator] " : "", name, text);
                                         },
                                     .on_notice = [](const std::string& text) { std::cerr << text << '\n'; },
                                     .on_desync = std::bind_front(&Follower::report, this),
                                     .on_end = std::bind_front(&Follower::end_round, this),
                                     .on_spectator_chat = std::bind_front(print_chat, "[to spectators] ")}) {}

  void run(const net::Address& server);

 private:
  void announce() const;
  void open_next_lobby();
  void print_events(const sim::World& world, const sim::Events& events) const;
  void report(const client::Desync& desync);
  void end_round(const client::Outcome& outcome);
  void print_result(const client::Outcome& outcome) const;

  const OutputOptions& output_;
  int rounds_left_;
  client::Client client_;
  int desyncs_ = 0;
  bool asked_for_next_ = false;  // On this connection.
};

void Follower::run(const net::Address& server) {
  net::ServerConnection connection(server, client_);
  bool announced = false;
  while (rounds_left_ > 0 && caught_signal == 0 && std::cout.flush()) {
    if (client_.outcome() && !client_.failure().empty())
      throw std::runtime_error(fmt::format("{}: {}", to_string(server), client_.failure()));
    open_next_lobby();
    connection.poll(std::chrono::milliseconds(100));
    if (rounds_left_ > 0 && client_.world() != nullptr && !std::exchange(announced, true)) announce();
  }
  client_.leave();
}

void Follower::announce() const {
  const client::Roster& roster = client_.roster();
  std::cerr << fmt::format(
      "{} {}: {}, {} rules, {} seats{}\n",
      client_.seat() == sim::kNone ? "Watching" : fmt::format("In seat {} of", client_.seat()), roster.match,
      roster.mission, roster.rules, roster.places.size(),
      roster.phase == wire::MatchPhase::Lobby ? ". Waiting for players." : "");
}

// Where there is a host, the people set the pace.
void Follower::open_next_lobby() {
  const client::Roster& roster = client_.roster();
  const bool due =
      client_.online() && client_.outcome() && roster.phase == wire::MatchPhase::Ended && roster.host.empty();
  if (due && !asked_for_next_) client_.rematch();
  asked_for_next_ = due;
}

void Follower::print_events(const sim::World& world, const sim::Events& events) const {
  for (int index = 0; index < events.size() && rounds_left_ > 0; ++index) {
    if (!output_.wants(events[index].type)) continue;
    if (output_.json) {
      std::cout << codec::json_line(*world.stage, events, index) << '\n';
    } else {
      std::cout << fmt::format("{:>6}  {}\n", events.tick(),
                               codec::sentence(*world.stage, events, index, client_.pilot_names()));
    }
  }
}

void Follower::report(const client::Desync& desync) {
  ++desyncs_;
  std::cerr << client::save_desync_report(desync, describe_desync(desync, client_), ".") << '\n';
}

void Follower::end_round(const client::Outcome& outcome) {
  asked_for_next_ = false;
  const client::Member* const self = client_.roster().find_member(client_.id());
  if (rounds_left_ == 0 || (self != nullptr && self->waiting)) return;  // It has yet to fly.
  --rounds_left_;
  if (!outcome.reason.empty()) std::cerr << "The match was cut short: " << outcome.reason << ".\n";
  if (output_.result) print_result(outcome);
}

void Follower::print_result(const client::Outcome& outcome) const {
  if (!output_.json) {
    std::cout << outcome_text(outcome);
    return;
  }
  codec::Json more{{"desyncs", desyncs_}};
  if (client_.seat() != sim::kNone) more["seat"] = client_.seat();
  if (!client_.id().empty()) more["id"] = client_.id();
  if (outcome.standings->matches() > 0) more["standings"] = codec::league_json(*outcome.standings);
  if (!outcome.reason.empty()) more["reason"] = outcome.reason;
  if (!outcome.recording.empty()) more.update({{"recording", outcome.recording}, {"sha256", outcome.sha256}});
  std::cout << codec::result_line(*outcome.scoreboard, codec::to_line(more)) << '\n';
}

}  // namespace

void follow(const net::Address& server, client::Options options, const OutputOptions& output, int rounds) {
  std::signal(SIGINT, catch_signal);
  std::signal(SIGTERM, catch_signal);
  Follower(std::move(options), output, rounds).run(server);
  if (caught_signal == 0) return;
  std::cout.flush();
  std::raise(caught_signal);
}

std::string outcome_text(const client::Outcome& outcome) {
  std::string text = codec::scoreboard_text(*outcome.scoreboard);
  if (outcome.standings->matches() > 1) text += '\n' + codec::league_text(*outcome.standings);
  if (!outcome.recording.empty())
    text += fmt::format("Recorded as {}\nSHA-256 {}\n", outcome.recording, outcome.sha256);
  return text;
}

command_line::Option rounds_option(int& rounds) {
  return command_line::option("--rounds", rounds, "How many rounds to stay for").range(1, 1'000'000);
}

}  // namespace sortie::cli
