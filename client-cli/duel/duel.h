// `sortie duel`: measures one bot against another, built in or a program.
#pragma once

#include "command_line/command.h"

namespace sortie::cli {

command_line::Command duel_command();

}  // namespace sortie::cli
