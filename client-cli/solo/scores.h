// `sortie scores`: the solo game's high scores, and their proof.
#pragma once

#include "command_line/command.h"

namespace sortie::cli {

command_line::Command scores_command();

}  // namespace sortie::cli
