// sortied: the server. Hosts matches until it is told to stop.
#include <iostream>

#include "command_line/command.h"
#include "host/daemon/arguments.h"
#include "host/daemon/process.h"
#include "host/daemon/signals.h"
#include "host/http/site.h"

namespace sortie {
namespace {

host::Routes probes(const host::Metrics& metrics) {
  const auto readiness = [&metrics] {
    const std::string unready_reason = metrics.unready_reason();
    return unready_reason.empty() ? host::Response{.body = "ready\n"}
                                  : host::Response{.status = 503, .body = unready_reason + '\n'};
  };
  return {{"/healthz", [] { return host::Response{.body = "ok\n"}; }},
          {"/readyz", readiness},
          {"/metrics", [&metrics] {
             return host::Response{.type = "text/plain; version=0.0.4", .body = metrics.to_prometheus()};
           }}};
}

command_line::ExitCode serve(const host::Arguments& arguments) {
  host::ServerOptions options = server_options(arguments);
  const host::Site site({.public_url = arguments.public_url,
                         .listen_host = options.listen.host,
                         .tls = !options.tls_certificate.empty(),
                         .routes = probes(*options.metrics)});
  options.make_http_layer = [&site] { return site.make_layer(); };

  host::raise_descriptor_limit(options);
  host::Signals signals;
  host::Server server(options);
  std::cout << "listening on " << to_string(server.address()) << '\n'
            << "play in a browser at " << site.link(server.address()) << '\n'
            << std::flush;
  signals.wait(server, options, arguments.drain_seconds);
  return command_line::ExitCode::Fine;
}

command_line::Command program(host::Arguments& arguments) {
  return {
      .name = "sortied",
      .summary = "Host and record matches of Sopwith-style air combat",
      .details =
          "Joining a match that does not exist creates it with these settings: by default 2 seats, in\n"
          "realtime at 10 ticks a second. It starts when its seats are filled or its players are ready.\n"
          "SIGINT, or SIGTERM without --drain-timeout, ends every match and closes its recording.\n"
          "SIGHUP reads the certificate and the bans again, or stops it if its terminal has gone.\n"
          "Matches that were left unfinished in the folder of recordings are resumed.\n\n"
          "Each option is also a key of the --config file (\"max-matches\") and a variable\n"
          "(SORTIED_MAX_MATCHES). A variable overrides the file, and a flag both.",
      .examples = {"sortied",
                   "sortied --listen 127.0.0.1:0 --record-dir out --seats 4 --ticks 3000 --pacing lockstep",
                   "sortied --mission depot --seats 8 --fill",
                   "sortied --config sortied.json --listen 0.0.0.0:1984"},
      .options = options(arguments),
      .variable_prefix = "SORTIED_",
      .run = [&] { return serve(arguments); }};
}

}  // namespace
}  // namespace sortie

int main(int argc, char** argv) {
  sortie::host::Arguments arguments;
  return sortie::command_line::run_main(sortie::program(arguments), argc, argv);
}
