// `sortie replay`: the tools that study recordings.
#pragma once

#include "command_line/command.h"

namespace sortie::cli {

command_line::Command replay_command();

// Its subcommands, each in the file of its name.
command_line::Command replay_info_command();
command_line::Command replay_verify_command();
command_line::Command replay_events_command();
command_line::Command replay_inputs_command();
command_line::Command replay_state_command();
command_line::Command replay_stats_command();
command_line::Command replay_why_command();
command_line::Command replay_diff_command();
command_line::Command replay_cut_command();
command_line::Command replay_rerun_command();
command_line::Command replay_export_command();

}  // namespace sortie::cli
