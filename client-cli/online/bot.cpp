// sortie bot: flies one seat of a match, as a replica that checks every tick.
#include <memory>
#include <utility>

#include "client-cli/net/identity.h"
#include "client-cli/online/commands.h"
#include "client-cli/online/connect_options.h"
#include "client-cli/online/follow.h"
#include "command_line/setup_flags.h"
#include "pilot/pilot.h"

namespace sortie::cli {
namespace {

struct BotSettings {
  ConnectOptions remote;
  std::string name;
  std::optional<int> seat;
  std::string team;
  int rounds = 1;
  pilot::Skill skill = pilot::kDefaultSkill;
  bool ready = false;
  bool json = false;
};

command_line::ExitCode fly_bot(const BotSettings& settings) {
  const net::Identity identity(settings.remote.address(), settings.remote.match, "bot " + settings.name);
  client::Options options{
      .match = settings.remote.match,
      .name = settings.name,
      .seat = settings.seat,
      .team = settings.team,
      .readiness = settings.ready ? client::Readiness::Eager : client::Readiness::Easy,
      .pilot = [skill = settings.skill](const sim::World& world,
                                        int seat) { return pilot::fly(world, seat, skill); },
      .credentials = settings.remote.credentials()};
  options.credentials.secret = identity.secret();
  follow(settings.remote.address(), std::move(options), {.json = settings.json}, settings.rounds);
  return command_line::ExitCode::Fine;
}

}  // namespace

command_line::Command bot_command() {
  using namespace command_line;
  auto settings = std::make_shared<BotSettings>();
  return {
      .name = "bot",
      .summary = "Fly one seat of a match on a server, to its end",
      .details =
          "The bot runs the simulation itself and checks the server's hash on every tick. If its connection\n"
          "drops, or it is run again with the same --name, it returns to its seat.",
      .examples = {"sortie bot --match duel --skill ace",
                   "sortie bot --server 127.0.0.1:1984 --match duel --json"},
      .options = settings->remote.and_access(
          {settings->remote.server_option(), settings->remote.match_option(),
           option("--name", settings->name, "What the others see"),
           option("--seat", settings->seat, "The seat to take, from 0 (default: the server chooses)")
               .range(0, sim::kMaxSeats - 1),
           option("--team", settings->team, "The team to join, such as red").value_name("NAME"),
           rounds_option(settings->rounds),
           choice("--skill", settings->skill, command_line::meanings<pilot::Skill>(), "How well it flies"),
           flag("--ready", settings->ready, "Ask to start without waiting for the seats to fill"),
           flag("--json", settings->json, "Print each round's result as one line of JSON")}),
      .run = [settings] { return fly_bot(*settings); }};
}

}  // namespace sortie::cli
