// What a server has to tell its operator.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace sortie::host {

// All of it is printable, and none of it is ever a password or a token.
struct LogEntry {
  enum class Level : std::uint8_t { Info, Warning, Error };

  std::string message;
  Level level = Level::Info;
  std::string match;    // If it is about one.
  std::string address;  // Of the client, if it is about one.
};

// Called from any thread.
using Log = std::function<void(const LogEntry&)>;

}  // namespace sortie::host
