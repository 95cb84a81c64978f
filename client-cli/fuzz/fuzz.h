// sortie fuzz: asks whether the order of collisions can change a game.
#pragma once

#include "command_line/command.h"

namespace sortie::cli {

command_line::Command fuzz_command();

}  // namespace sortie::cli
