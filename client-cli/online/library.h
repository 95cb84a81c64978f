// The subcommands of `sortie recordings` that ask a server's index.
#pragma once

#include "command_line/command.h"

namespace sortie::cli {

command_line::Command recordings_search_command();
command_line::Command recordings_leaderboard_command();

}  // namespace sortie::cli
