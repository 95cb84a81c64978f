// sortie watch: follows a match as a spectator, as pictures, sentences or JSON.
#include <algorithm>
#include <memory>
#include <vector>

#include "client-cli/net/identity.h"
#include "client-cli/online/commands.h"
#include "client-cli/online/connect_options.h"
#include "client-cli/online/follow.h"
#include "client-cli/terminal/commands.h"
#include "client-cli/terminal/tty.h"

namespace sortie::cli {
namespace {

struct WatchSettings {
  ConnectOptions remote;
  std::string name;
  std::vector<std::string> types;
  int rounds = 1;
  bool json = false;
  bool plain = false;
  bool live = false;
  bool result = false;
  TerminalOptions terminal;
};

// As sentences, every shot and spark would bury these.
bool is_headline(sim::EventType type) {
  using enum sim::EventType;
  return type == Kill || type == Score || type == Join || type == Leave || type == Out || type == End;
}

command_line::ExitCode watch_match(const WatchSettings& settings) {
  client::Options options{.match = settings.remote.match,
                          .name = settings.name,
                          .spectator = true,
                          .readiness = client::Readiness::Easy,
                          .credentials = settings.remote.credentials()};
  if (!settings.json && !settings.plain && settings.types.empty() && terminal::has_terminal())
    return join_in_terminal(settings.remote.address(), options, settings.terminal);
  const net::Identity identity(settings.remote.address(), options.match, "spectator");
  options.credentials.secret = identity.secret();
  options.from_start = !settings.live;
  const auto wants = [&settings](sim::EventType type) {
    if (settings.types.empty()) return settings.json || is_headline(type);
    return std::ranges::find(settings.types, sim::name_of(type)) != settings.types.end();
  };
  follow(settings.remote.address(), options,
         {.json = settings.json, .wants = wants, .result = settings.result || !settings.json},
         settings.rounds);
  return command_line::ExitCode::Fine;
}

}  // namespace

command_line::Command watch_command() {
  using namespace command_line;
  constexpr auto kTypes = names(sim::EventType{});
  auto settings = std::make_shared<WatchSettings>();
  return {
      .name = "watch",
      .summary = "Watch a match on a server",
      .details =
          "On a terminal it draws the match. Otherwise it prints kills, scores, comings and goings as\n"
          "sentences, or every event as JSON, from as far back as the server remembers, and ends when the\n"
          "match does.",
      .examples = {"sortie watch --match duel", "sortie watch --match duel --json --type kill,explosion"},
      .options = settings->remote.and_access(settings->terminal.with_options(
          {settings->remote.server_option(), settings->remote.match_option(),
           option("--name", settings->name, "What the others see in chat"),
           flag("--json", settings->json, "Print one event a line, as JSON"),
           flag("--plain", settings->plain, "Print sentences, even on a terminal"),
           option("--type", settings->types, "Print only events of these types")
               .choices({kTypes.begin(), kTypes.end()})
               .value_name("TYPE")
               .comma_separated(),
           rounds_option(settings->rounds),
           flag("--live", settings->live, "Leave out what happened before it joined"),
           flag("--result", settings->result, "With --json, end with the line that `sortie bot` prints")})),
      .run = [settings] { return watch_match(*settings); }};
}

}  // namespace sortie::cli
