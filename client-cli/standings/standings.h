// `sortie standings`: a league table from verified recordings.
#pragma once

#include "command_line/command.h"

namespace sortie::cli {

command_line::Command standings_command();

}  // namespace sortie::cli
