// The commands that talk to a server.
#pragma once

#include "command_line/command.h"

namespace sortie::cli {

command_line::Command bot_command();
command_line::Command watch_command();
command_line::Command match_command();
command_line::Command recordings_command();
command_line::Command admin_command();

// `match list`, under the given parent command.
command_line::Command list_command(const std::string& parent);

}  // namespace sortie::cli
