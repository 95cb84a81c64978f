// The commands that take over the terminal.
#pragma once

#include "client/client.h"
#include "command_line/command.h"
#include "host/transport/address.h"

namespace sortie::cli {

command_line::Command play_command();
command_line::Command replay_play_command();

// The options that choose keys and looks, as they were typed.
struct TerminalOptions {
  std::vector<std::string> bindings;
  std::optional<std::filesystem::path> keys_file;
  std::optional<bool> blocks;

  // --bind, --keys and --pixels, after `others`.
  std::vector<command_line::Option> with_options(std::vector<command_line::Option> others);
};

// Plays or watches a match on a server until the user quits, and then prints the scoreboard.
command_line::ExitCode join_in_terminal(const net::Address& server, client::Options options,
                                        const TerminalOptions& terminal);

}  // namespace sortie::cli
