// `sortie replay`: the tools that study recordings.
#pragma once

#include "command_line/command.h"

namespace sortie::cli {

command_line::Command replay_command();

// Its subcommands, each in the file of its name.
command_line::Command replay_verify_command();
command_line::Command replay_events_command();

}  // namespace sortie::cli
