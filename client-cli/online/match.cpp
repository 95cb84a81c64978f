// sortie match: lists a server's matches, and creates one with settings of its own.
#include <algorithm>
#include <iostream>
#include <memory>
#include <tuple>

#include <fmt/format.h>

#include "client-cli/net/rpc_client.h"
#include "client-cli/online/commands.h"
#include "client-cli/online/connect_options.h"
#include "client-cli/online/match_request.h"
#include "client/roster.h"
#include "codec/json.h"
#include "host/daemon/match_flags.h"
#include "text/text.h"

namespace sortie::cli {
namespace {

struct MatchSettings {
  ConnectOptions remote;
  std::vector<std::string> servers;
  std::optional<std::string> name;
  match::Request request;
  bool json = false;
};

std::string match_json(const v1::Roster& message, const std::string& server) {
  const client::Roster roster = client::read_roster(message);
  codec::Json places = codec::Json::array();
  for (const client::Place& place : roster.places) {
    places.push_back({{"occupant", sim::name_of(place.occupant)},
                      {"name", place.name},
                      {"ready", place.ready},
                      {"late_ticks", place.late_ticks},
                      {"id", place.id},
                      {"team", place.team}});
  }
  return codec::to_line({{"match", roster.match},
                         {"id", message.match_id()},
                         {"phase", sim::name_of(roster.phase)},
                         {"mission", roster.mission},
                         {"rules", roster.rules},
                         {"mode", message.mode()},
                         {"seed", message.seed()},
                         {"pacing", sim::name_of(roster.pacing)},
                         {"tick_rate", roster.tick_rate},
                         {"tick", message.tick()},
                         {"time_limit", message.time_limit()},
                         {"seats", roster.places.size()},
                         {"spectators", roster.spectators},
                         {"locked", message.locked()},
                         {"paused", message.paused()},
                         {"closed", roster.closed},
                         {"host", roster.host},
                         {"goal", roster.goal},
                         {"round", roster.round},
                         {"playlist", roster.playlist},
                         {"server", server},
                         {"places", places}});
}

struct Listed {
  v1::Roster roster;
  std::string server;
};

void print_matches(const std::vector<Listed>& matches, bool json, bool with_servers) {
  constexpr std::string_view kRow = "{:<20} {:<8} {:<12} {:<8} {:<13} {:<9} {:>5} {:>7} {:>4} {:>8}  {}\n";
  const auto last_columns = [&](const std::string& server, const std::string& tick) {
    return with_servers ? fmt::format("{:<21} {}", server, tick) : tick;
  };
  if (!json) {
    std::cout << fmt::format(kRow, "MATCH", "PHASE", "MISSION", "RULES", "MODE", "PACING", "SEATS", "PLAYERS",
                             "BOTS", "WATCHING", last_columns("SERVER", "TICK"));
  }
  for (const auto& [message, server] : matches) {
    if (json) {
      std::cout << match_json(message, server) << '\n';
      continue;
    }
    const client::Roster roster = client::read_roster(message);
    const auto count = [&](client::Occupant occupant) {
      return std::ranges::count(roster.places, occupant, &client::Place::occupant);
    };
    const std::string limit = message.time_limit() == 0 ? "" : fmt::format(" of {}", message.time_limit());
    std::cout << fmt::format(kRow, roster.match, message.paused() ? "paused" : sim::name_of(roster.phase),
                             message.locked() ? "(private)" : roster.mission, roster.rules,
                             text::printable(message.mode()), sim::name_of(roster.pacing),
                             roster.places.size(), count(client::Occupant::Player),
                             count(client::Occupant::Bot), roster.spectators,
                             last_columns(server, std::to_string(message.tick()) + limit));
  }
}

// A server that cannot be asked is reported after the matches of the others.
command_line::ExitCode list_matches(const MatchSettings& settings, bool as_admin) {
  const ConnectOptions& remote = settings.remote;
  if (as_admin) remote.require_admin_token();
  v1::Envelope request;
  request.mutable_list_matches();
  std::vector<Listed> matches;
  std::vector<std::string> failures;
  for (const std::string& server : settings.servers.empty() ? std::vector{remote.server} : settings.servers) {
    const net::Address address = remote.address_of(server);
    try {
      const v1::Envelope answer =
          net::RpcClient(address, remote.match, remote.credentials()).ask(request, v1::Envelope::kMatchList);
      for (const v1::Roster& roster : answer.match_list().matches())
        matches.push_back({roster, to_string(address)});
    } catch (const std::runtime_error& error) {
      failures.emplace_back(error.what());
    }
  }
  std::ranges::sort(matches, {},
                    [](const Listed& each) { return std::tie(each.roster.match(), each.server); });
  if (!matches.empty()) print_matches(matches, settings.json, settings.servers.size() > 1);
  if (!failures.empty()) throw std::runtime_error(fmt::format("{}", fmt::join(failures, "\n")));
  if (matches.empty() && !settings.json)
    std::cerr << "There are no matches. `sortie match create NAME` makes one.\n";
  return command_line::ExitCode::Fine;
}

command_line::ExitCode create_match(const MatchSettings& settings) {
  const ConnectOptions& remote = settings.remote;
  v1::Envelope request;
  *request.mutable_create_match() = encode_request(settings.request);
  const v1::Envelope answer = net::RpcClient(remote.address(), settings.name.value_or(remote.match),
                                             remote.credentials_with_secret(remote.address()))
                                  .ask(request, v1::Envelope::kMatchCreated);
  print_matches({{answer.match_created().match(), to_string(settings.remote.address())}}, settings.json,
                false);
  return command_line::ExitCode::Fine;
}

}  // namespace

command_line::Command list_command(const std::string& parent) {
  using namespace command_line;
  auto settings = std::make_shared<MatchSettings>();
  return {.name = "list",
          .summary = "List the matches of a server, or of several as one",
          .examples = {fmt::format("sortie {} list", parent),
                       fmt::format("sortie {} list --server 127.0.0.1:1985,127.0.0.1:1986 --json", parent)},
          .options = settings->remote.and_access(
              {option("--server", settings->servers,
                      fmt::format("Where sortied listens (default: {})", net::kDefaultAddress))
                   .value_name("HOST:PORT")
                   .comma_separated(),
               flag("--json", settings->json, "Print each match as one line of JSON")}),
          .run = [settings, as_admin = parent == "admin"] { return list_matches(*settings, as_admin); }};
}

command_line::Command match_command() {
  using namespace command_line;
  auto settings = std::make_shared<MatchSettings>();
  const Option json = flag("--json", settings->json, "Print each match as one line of JSON");
  const Command list = list_command("match");
  const Command create{
      .name = "create",
      .summary = "Create a match, which waits ten minutes for its first player",
      .details =
          "A mission's files are uploaded. What is not given is as the mission or the server has it.\n"
          "You are its host once you join it with `sortie play`.",
      .examples =
          {"sortie match create duel --seats 2 --ticks 3000",
           "sortie match create raid --mission raid.sop --seats 4 --mode cooperative --crew 2 --bots 2"},
      .options = settings->remote.and_access(host::match_flags(
          settings->request,
          {option("NAME", settings->name, "The match's name"),
           option("--match", settings->remote.match, "The same, as an option").value_name("NAME"),
           settings->remote.server_option(), json})),
      .run = [settings] { return create_match(*settings); }};
  return {.name = "match",
          .summary = "List or create matches on a server",
          .examples = {list.examples.front(), create.examples.front()},
          .subcommands = {list, create}};
}

}  // namespace sortie::cli
