// `sortie sim`: a match between bots, with no network and no clock.
#pragma once

#include "command_line/command.h"

namespace sortie::cli {

command_line::Command sim_command();

}  // namespace sortie::cli
