// `sortie mission`: the tools of a mission's author.
#pragma once

#include "command_line/command.h"

namespace sortie::cli {

command_line::Command mission_command();

}  // namespace sortie::cli
