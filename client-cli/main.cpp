// sortie: the command-line client. Each subcommand is a file or folder beside this one.
#include "client-cli/duel/duel.h"
#include "client-cli/fuzz/fuzz.h"
#include "client-cli/load/load.h"
#include "client-cli/mission/mission.h"
#include "client-cli/online/commands.h"
#include "client-cli/replay/replay.h"
#include "client-cli/sim/sim.h"
#include "client-cli/solo/scores.h"
#include "client-cli/standings/standings.h"
#include "client-cli/terminal/commands.h"
#include "command_line/command.h"

int main(int argc, char** argv) {
  const sortie::command_line::Command program{
      .name = "sortie",
      .summary = "Fly, watch, replay and fuzz Sopwith-style air combat",
      .details = "Exit status: 0 if all is well, 1 if a check found something, 2 for bad input or usage.",
      .examples = {"sortie sim --mission dogfight --bots 4 --ticks 3000 --record match.sortie",
                   "sortie replay verify match.sortie", "sortie fuzz --help"},
      .subcommands =
          {
              // In the order that --help lists them.
              sortie::cli::play_command(),
              sortie::cli::watch_command(),
              sortie::cli::bot_command(),
              sortie::cli::match_command(),
              sortie::cli::recordings_command(),
              sortie::cli::admin_command(),
              sortie::cli::sim_command(),
              sortie::cli::replay_command(),
              sortie::cli::standings_command(),
              sortie::cli::scores_command(),
              sortie::cli::fuzz_command(),
              sortie::cli::mission_command(),
              sortie::cli::load_command(),
              sortie::cli::duel_command(),
          },
  };
  return sortie::command_line::run_main(program, argc, argv);
}
