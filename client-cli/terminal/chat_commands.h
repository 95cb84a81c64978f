// The lines of chat that start with a slash: choosing a name and a place, and the host's orders.
#pragma once

#include <string_view>

#include "client-cli/terminal/draw/panels.h"
#include "client/client.h"

namespace sortie::terminal {

inline constexpr std::string_view kHelpCommand = "/help";

// Sends what the line asks for; the server answers in its own time. Throws std::invalid_argument if the line
// is no command, or names nobody.
void run_chat_command(std::string_view line, client::Client& client);

Panel chat_commands_panel();

// The answer to /who.
Panel members_panel(const v1::OrderDone& answer, const client::Roster& roster);

}  // namespace sortie::terminal
