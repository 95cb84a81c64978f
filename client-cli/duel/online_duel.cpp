#include "client-cli/duel/online_duel.h"

#include <fstream>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "client-cli/duel/child_process.h"
#include "client-cli/net/server_connection.h"
#include "host/server.h"
#include "text/text.h"

namespace sortie::cli {
namespace {

constexpr int kShellCannotRun = 126;
constexpr int kShellCannotFind = 127;
constexpr wire::Duration kRefereeInterval = std::chrono::milliseconds(10);
constexpr std::size_t kMostQuotedBytes = 200;

std::string command_for(std::string command, const net::Address& server) {
  if (command.find("{server}") == std::string::npos) command += " --server {server}";
  return boost::algorithm::replace_all_copy(command, "{server}", to_string(server));
}

std::string last_line_of(const std::filesystem::path& log) {
  std::string last;
  std::ifstream lines(log);
  for (std::string line; std::getline(lines, line);)
    if (!line.empty()) last = line;
  return text::printable(text::truncate(last, kMostQuotedBytes));
}

host::ServerOptions server_for(const OnlineDuel& duel) {
  return {.listen = {.port = 0},
          .defaults = {.stage = duel.stage,
                       .pacing = wire::Pacing::Lockstep,
                       .timeouts = {.input = duel.tick_timeout}},
          .record_dir = duel.record ? duel.folder : "",
          .threads = 1};
}

// The referee flies the built-in pilot if there is one, and otherwise watches.
client::Options referee_for(const OnlineDuel& duel) {
  client::Options options{.match = std::string(wire::kDefaultMatch),
                          .name = "referee",
                          .spectator = true,
                          .readiness = client::Readiness::Easy};
  for (int seat = 0; seat < 2; ++seat) {
    const Duellist& duellist = duel.duellists[seat];
    if (!duellist.skill) continue;
    options.name = duellist.text;
    options.spectator = false;
    options.seat = seat;
    options.pilot = [skill = *duellist.skill](const sim::World& world, int own_seat) {
      return pilot::fly(world, own_seat, skill);
    };
  }
  return options;
}

class OnlineFight {
 public:
  explicit OnlineFight(const OnlineDuel& duel)
      : duel_(duel),
        server_(server_for(duel)),
        client_(referee_for(duel), {.on_tick = std::bind_front(&OnlineFight::observe, this)}),
        connection_(server_.address(), client_) {}

  // A newcomer gets the first free seat, so the programs are started in turn.
  OnlineResult run() {
    poll_until([&] { return !client_.roster().places.empty(); });
    for (int seat = 0; seat < 2; ++seat)
      if (!duel_.duellists[seat].skill && result_.forfeit.empty()) start_program(seat);
    const wire::Time start_by = wire::Time::clock::now() + duel_.tick_timeout;
    poll_until([&] {
      if (client_.roster().phase == wire::MatchPhase::Lobby && wire::Time::clock::now() > start_by)
        blame_unready();
      return client_.world() != nullptr && client_.world()->over();
    });
    return result_;
  }

 private:
  [[nodiscard]] std::filesystem::path log_of(int seat) const {
    return duel_.folder / fmt::format("{}.log", seat);
  }

  void poll_until(const auto& done) {
    while (result_.forfeit.empty() && !duel_.interrupted() && !done()) {
      connection_.poll(kRefereeInterval);
      judge_conduct();
    }
  }

  void start_program(int seat) {
    const ChildProcess& program =
        programs_[seat].emplace(command_for(duel_.duellists[seat].text, server_.address()), log_of(seat));
    const wire::Time deadline = wire::Time::clock::now() + duel_.join_timeout;
    poll_until([&] {
      seated_[seat] = client_.roster().place_at(seat).occupant != client::Occupant::Nobody;
      if (seated_[seat]) return true;
      const auto status = program.status();
      if (status == kShellCannotRun || status == kShellCannotFind) {
        throw std::invalid_argument(fmt::format("the command {} cannot be {}",
                                                text::quote(duel_.duellists[seat].text),
                                                status == kShellCannotRun ? "run" : "found"));
      }
      if (status)
        forfeit(seat, fmt::format("it ended with status {} before it took its seat", *status));
      else if (wire::Time::clock::now() > deadline)
        forfeit(seat, "it did not take its seat in time");
      return false;
    });
  }

  void observe(const sim::World& world, const sim::Events& /*events*/) {
    judge_conduct();
    if (result_.forfeit.empty()) result_.referee.observe(world);
    decided_ = world.over();
  }

  void judge_conduct() {
    for (int seat = 0; seat < 2 && !decided_; ++seat) {
      const client::Place place = client_.roster().place_at(seat);
      if (!seated_[seat]) continue;
      if (place.occupant != client::Occupant::Player) forfeit(seat, "it left the match");
      if (place.late_ticks > 0) forfeit(seat, "its keys did not come in time");
    }
  }

  void blame_unready() {
    for (int seat = 0; seat < 2; ++seat)
      if (seated_[seat] && !client_.roster().place_at(seat).ready) forfeit(seat, "it did not get ready");
  }

  void forfeit(int seat, const std::string& cause) {
    if (!result_.forfeit.empty()) return;
    result_.referee.forfeit(seat);
    const std::string said = last_line_of(log_of(seat));
    result_.forfeit = fmt::format("{} forfeits: {}{}{}", text::quote(duel_.duellists[seat].text), cause,
                                  said.empty() ? "" : ". It said: ", said);
  }

  const OnlineDuel& duel_;
  host::Server server_;
  client::Client client_;
  net::ServerConnection connection_;
  std::array<std::optional<ChildProcess>, 2> programs_;
  std::array<bool, 2> seated_{};  // Of the programs.
  bool decided_ = false;
  OnlineResult result_;
};

}  // namespace

OnlineResult fight_online(const OnlineDuel& duel) { return OnlineFight(duel).run(); }

}  // namespace sortie::cli
