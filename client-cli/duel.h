// `sortie duel`: measures one skill level of the bots against another.
#pragma once

#include "command_line/command.h"

namespace sortie::cli {

command_line::Command duel_command();

}  // namespace sortie::cli
