#include "host/daemon/arguments.h"

#include <cmath>
#include <iostream>
#include <limits>
#include <utility>

#include <fmt/format.h>

#include "command_line/setup_flags.h"
#include "host/daemon/match_flags.h"
#include "host/daemon/token.h"

namespace sortie::host {
namespace {

using command_line::option;
using command_line::Option;
using Seconds = std::chrono::duration<double>;

constexpr double kDay = 86'400;
constexpr int kAnyCount = std::numeric_limits<int>::max();

// An option for a number in other units than its variable's.
Option scaled(std::string name, double initial, std::function<void(double)> keep, std::string help) {
  return command_line::detail::bind(std::move(name), std::move(help), initial, std::move(keep));
}

template <typename Unit>
Option duration(std::string name, wire::Duration& target, std::string help) {
  using Units = std::chrono::duration<double, Unit>;
  const auto keep = [&target](double count) { target = std::chrono::ceil<wire::Duration>(Units(count)); };
  return scaled(std::move(name), Units(target).count(), keep, std::move(help));
}

Option seconds(std::string name, wire::Duration& target, std::string help) {
  return duration<Seconds::period>(std::move(name), target, std::move(help)).value_name("SECONDS");
}

Option mebibytes(std::string name, std::unsigned_integral auto& target, std::string help) {
  const auto keep = [&target](double count) { target = std::llround(std::ceil(count * kMebibyte)); };
  return scaled(std::move(name), 1.0 * target / kMebibyte, keep, std::move(help)).value_name("MIB");
}

Option count(std::string name, auto& target, std::string help) {
  Option result = option(std::move(name), target, std::move(help)).range(0, kAnyCount);
  result.limits = "0 (no limit) upwards";
  return result;
}

std::vector<Option> running_options(Arguments& arguments) {
  match::Timeouts& timeouts = arguments.server.defaults.timeouts;
  return {
      seconds("--input-timeout", timeouts.input, "How long a lockstep match waits for a seat")
          .range(0.01, kDay),
      seconds("--peer-timeout", timeouts.peer, "How long a client may be silent, or behind in its reading")
          .range(2, kDay),
      seconds("--empty-timeout", timeouts.empty, "How long a match waits once all its players have dropped")
          .range(0, kDay),
      option("--drain-timeout", arguments.drain_seconds,
             "On SIGTERM, let matches go on this long, and leave the rest resumable")
          .range(0, kDay)
          .value_name("SECONDS"),
      option("--threads", arguments.server.threads, "For the matches; 0 is one for each core").range(0, 1024),
      command_line::choice<LogFormat>("--log-format", arguments.log_format,
                                      {{"text", LogFormat::Text}, {"json", LogFormat::Json}},
                                      "Of the lines on standard error")};
}

std::vector<Option> access_options(Arguments& arguments) {
  ServerOptions& server = arguments.server;
  return {
      option("--create-token-file", arguments.create_token_file,
             "Creating a match needs the token in this file, which is made if need be"),
      option("--admin-token-file", arguments.admin_token_file, "Likewise for `sortie admin`"),
      option("--create-token", server.create_token, "The token itself, best set in the environment"),
      option("--admin-token", server.admin_token, "Likewise"),
      option("--ban-file", server.ban_file, "Where bans are kept (default: bans.json among the recordings)"),
      option("--tls-cert", server.tls_certificate, "Speak only TLS, with this PEM certificate chain"),
      option("--tls-key", server.tls_key, "Its PEM key"),
      command_line::flag("--proxy-protocol", server.proxy_protocol,
                         "Every connection starts with a PROXY header, which is believed")};
}

std::vector<Option> limit_options(ServerLimits& limits, Retention& retention) {
  constexpr double kAnySize = 1e9;
  const auto per_address = [](int usual, std::string_view what = "From one address") {
    return fmt::format("{} (default: {}, but no limit for loopback)", what, usual);
  };
  const auto keep_days = [&retention](double days) { retention.age = Seconds(days * kDay); };
  return {
      count("--max-connections", limits.connections, "Open at once"),
      count("--max-connections-per-address", limits.connections_per_address,
            per_address(kDefaultConnectionsPerAddress)),
      count("--max-matches", limits.matches, "Open at once"),
      count("--max-matches-per-address", limits.matches_per_address, per_address(kDefaultMatchesPerAddress)),
      count("--max-joins-per-address", limits.joins_per_address,
            per_address(kDefaultJoinsPerAddress, "In a minute")),
      count("--max-request-ms-per-address", limits.request_milliseconds,
            per_address(kDefaultRequestMilliseconds, "For its uploads, lists and downloads in a minute")),
      count("--max-http-requests-per-address", limits.http_requests_per_address,
            per_address(kDefaultHttpRequestsPerAddress, "In a minute")),
      count("--max-tls-handshakes-per-address", limits.tls_handshakes_per_address,
            per_address(kDefaultTlsHandshakesPerAddress, "In a minute")),
      seconds("--hello-timeout", limits.hello_time, "How long a new connection has to say hello")
          .range(0.01, kDay),
      count("--max-message-rate", limits.message_rate,
            "From a client each second, besides one for each tick"),
      mebibytes("--max-upload", limits.upload_bytes, "Of a request to create a match").range(0.001, 17),
      count("--max-things", limits.mission.things,
            "The most that an uploaded mission may set limits.things to"),
      count("--max-explosions", limits.mission.explosions, "Likewise"),
      count("--max-contacts", limits.mission.contacts, "Likewise"),
      count("--max-blast-work", limits.mission.blast_work, "Likewise"),
      count("--max-tick-cost", limits.tick_cost,
            "Of an uploaded mission's worst tick, in millions of instructions: see `sortie mission check "
            "--cost`"),
      seconds("--max-match-time", limits.match_time,
              "Of each round, with its lobby and without pauses; 0 is no limit")
          .range(0, 365 * kDay),
      count("--max-match-ticks", limits.match_ticks, "Of one match"),
      duration<std::milli>("--max-tick-ms", limits.tick_time,
                           "Slow, then end, a match whose ticks average more CPU time; 0 is no limit")
          .value_name("MS")
          .range(0, kDay),
      mebibytes("--max-disk", limits.disk_bytes,
                "Refuse new matches while recordings take this much; 0 is no limit")
          .range(0, kAnySize),
      mebibytes("--keep-size", retention.bytes, "Delete the oldest recordings beyond this much; 0 keeps all")
          .range(0, kAnySize),
      scaled("--keep-days", 0, keep_days, "Delete recordings older than this; 0 keeps all").range(0, 36'500)};
}

}  // namespace

std::vector<Option> options(Arguments& arguments) {
  ServerOptions& server = arguments.server;
  std::vector<Option> all = match_flags(
      arguments.request,
      {option("--listen", arguments.listen, "Where to listen; port 0 picks one").value_name("HOST:PORT"),
       option("--public-url", arguments.public_url, "Where browsers reach this server, for invitations")
           .value_name("URL"),
       option("--record-dir", server.record_dir, "Where recordings go").value_name("DIR"),
       command_line::flag("--no-record", arguments.no_record, "Record nothing")});
  for (const auto& group : {running_options(arguments), access_options(arguments),
                            limit_options(server.limits, server.retention)}) {
    all.insert(all.end(), group.begin(), group.end());
  }
  return all;
}

ServerOptions server_options(const Arguments& arguments) {
  ServerOptions server = arguments.server;
  if (server.tls_certificate.empty() != server.tls_key.empty())
    throw std::invalid_argument("--tls-cert and --tls-key go together");
  server.listen = net::parse_address(arguments.listen);
  server.defaults = match::make_settings(with_playlist_loaded(arguments.request),
                                         command_line::load_mission(arguments.request.choices, std::cerr),
                                         arguments.server.defaults);
  if (arguments.no_record) server.record_dir.clear();
  if (server.ban_file.empty() && !server.record_dir.empty())
    server.ban_file = server.record_dir / "bans.json";
  server.create_token = choose_token("--create-token", server.create_token, arguments.create_token_file);
  server.admin_token = choose_token("--admin-token", server.admin_token, arguments.admin_token_file);
  server.log = make_log(arguments.log_format);
  return server;
}

}  // namespace sortie::host
