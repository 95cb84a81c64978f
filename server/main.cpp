// sortied: the server. Hosts matches until it is told to stop.
#include <csignal>
#include <iostream>
#include <utility>

#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>
#include <sys/resource.h>

#include "command_line/command.h"
#include "match/request.h"
#include "net/server.h"
#include "web/site.h"

namespace sortie {
namespace {

double seconds(wire::Duration duration) { return std::chrono::duration<double>(duration).count(); }

wire::Duration duration(double count) {
  return std::chrono::duration_cast<wire::Duration>(std::chrono::duration<double>(count));
}

struct Arguments {
  std::string listen{net::kDefaultAddress};
  std::string public_url;
  std::filesystem::path record_dir = "recordings";
  bool no_record = false;
  match::Request request;
  double input_timeout = seconds(match::Timeouts{}.input);
  double peer_timeout = seconds(match::Timeouts{}.peer);
  double empty_timeout = seconds(match::Timeouts{}.empty);
  int threads = 0;
};

// Each client and each recording takes a descriptor, and the usual allowance is only 1,024.
void claim_descriptors() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

// Called before any thread starts, so that they all leave these signals to the one that waits for them.
sigset_t hold_stop_signals() {
  // A closed pipe or a file at its size limit is an error to report, not a reason to die.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

command_line::ExitCode serve(const Arguments& arguments) {
  const match::Settings usual{.timeouts = {.input = duration(arguments.input_timeout),
                                           .peer = duration(arguments.peer_timeout),
                                           .empty = duration(arguments.empty_timeout)}};
  const auto logger = spdlog::stderr_logger_mt("sortied");
  logger->set_pattern("%Y-%m-%dT%H:%M:%S.%eZ %v", spdlog::pattern_time_type::utc);
  const net::Address listen = net::parse_address(arguments.listen);
  const web::Site site({.public_url = arguments.public_url, .listen_host = listen.host});
  net::ServerOptions options{
      .listen = listen,
      .defaults = match::make_settings(arguments.request,
                                       scenario::load_mission(arguments.request.choices, std::cerr), usual),
      .record_dir = arguments.no_record ? "" : arguments.record_dir,
      .threads = arguments.threads,
      .make_http_layer = [&site] { return site.make_layer(); },
      .log = [logger](const std::string& line) { logger->info(line); }};

  claim_descriptors();
  const sigset_t signals = hold_stop_signals();
  const net::Server server(std::move(options));
  std::cout << "listening on " << to_string(server.address()) << '\n'
            << "play in a browser at " << site.link(server.address()) << '\n'
            << std::flush;
  int signal = 0;
  sigwait(&signals, &signal);
  logger->info("stopping");
  return command_line::ExitCode::Fine;
}

command_line::Command program(Arguments& arguments) {
  using command_line::option;
  constexpr double kDay = 86'400;
  std::vector<command_line::Option> options = match::options(
      arguments.request,
      {option("--listen", arguments.listen, "Where to listen; port 0 picks one").value_name("HOST:PORT"),
       option("--public-url", arguments.public_url, "Where browsers reach this server, for invitations")
           .value_name("URL"),
       option("--record-dir", arguments.record_dir, "Where recordings go").value_name("DIR"),
       command_line::flag("--no-record", arguments.no_record, "Record nothing")});
  options.insert(
      options.end(),
      {option("--input-timeout", arguments.input_timeout, "How long a lockstep match waits for a seat")
           .range(0.01, kDay)
           .value_name("SECONDS"),
       option("--peer-timeout", arguments.peer_timeout,
              "How long a client may be silent, or behind in its reading")
           .range(2, kDay)
           .value_name("SECONDS"),
       option("--empty-timeout", arguments.empty_timeout,
              "How long a match waits once all its players have dropped")
           .range(0, kDay)
           .value_name("SECONDS"),
       option("--threads", arguments.threads, "For the matches; 0 is one for each core").range(0, 1024)});
  return {
      .name = "sortied",
      .summary = "Host and record matches of Sopwith-style air combat",
      .details =
          "Joining a match that does not exist creates it with these settings: by default 2 seats, in "
          "realtime\n"
          "at 10 ticks a second. It starts when its seats are filled or its players are ready.\n"
          "SIGINT or SIGTERM ends every match and closes its recording. Matches that a crash left "
          "unfinished\n"
          "in the folder of recordings are resumed.",
      .examples = {"sortied",
                   "sortied --listen 127.0.0.1:0 --record-dir out --seats 4 --ticks 3000 --pacing lockstep",
                   "sortied --mission depot --seats 8 --fill"},
      .options = std::move(options),
      .run = [&arguments] { return serve(arguments); }};
}

}  // namespace
}  // namespace sortie

int main(int argc, char** argv) {
  sortie::Arguments arguments;
  return sortie::command_line::run_main(sortie::program(arguments), argc, argv);
}
