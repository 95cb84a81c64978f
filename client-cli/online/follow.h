// What `bot` and `watch` share: following a match to its end, and printing it line by line.
#pragma once

#include "client/client.h"
#include "command_line/option.h"
#include "host/transport/address.h"

namespace sortie::cli {

struct OutputOptions {
  bool json = false;
  // Each event: as JSON, or as a sentence. Which of them, by type.
  std::function<bool(sim::EventType)> wants = [](sim::EventType) { return false; };
  bool result = true;
};

// Stays for so many rounds. Throws std::runtime_error if the server refuses the client, or is lost for good.
// SIGINT and SIGTERM make it leave the match first.
void follow(const net::Address& server, client::Options options, const OutputOptions& output, int rounds);

// The scoreboard, the standings once there have been two rounds, and the recording. Each line has its end.
std::string outcome_text(const client::Outcome& outcome);

command_line::Option rounds_option(int& rounds);

}  // namespace sortie::cli
