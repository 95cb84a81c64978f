// Reads the user's choice of keys and looks from the options, the file of keys and the environment.
#pragma once

#include "client-cli/terminal/commands.h"
#include "client-cli/terminal/view.h"

namespace sortie::terminal {

// Throws std::exception, naming the option or the file and line.
Preferences read_preferences(const cli::TerminalOptions& options);

// Empty if the variable is not set.
std::string environment(const char* name);

}  // namespace sortie::terminal
