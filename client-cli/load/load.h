// sortie load: fills a server with realtime matches, and measures how punctual its ticks are.
#pragma once

#include "command_line/command.h"

namespace sortie::cli {

command_line::Command load_command();

}  // namespace sortie::cli
