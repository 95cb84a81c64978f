#include "client-cli/replay/replay.h"

#include "client-cli/terminal/commands.h"

namespace sortie::cli {

command_line::Command replay_command() {
  return {.name = "replay",
          .summary = "Verify, watch and study recordings",
          .details =
              "Each command gives what is intact of a damaged file, says where the damage starts, and exits "
              "with 1.",
          .examples = {"sortie replay verify match.sortie",
                       "sortie replay events match.sortie --type kill --text"},
          .subcommands = {
              replay_info_command(),
              replay_verify_command(),
              replay_play_command(),
              replay_events_command(),
              replay_inputs_command(),
              replay_state_command(),
              replay_stats_command(),
              replay_why_command(),
              replay_diff_command(),
              replay_cut_command(),
              replay_rerun_command(),
              replay_export_command(),
          }};
}

}  // namespace sortie::cli
