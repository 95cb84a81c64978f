// The signals that stop sortied, and the one that has it read its files again.
#pragma once

#include <csignal>
#include <optional>

#include "host/server.h"

namespace sortie::host {

class Signals {
 public:
  // Make it before any thread starts, so that they all leave these signals to it.
  Signals();
  Signals(const Signals&) = delete;
  Signals& operator=(const Signals&) = delete;
  ~Signals();

  // Returns once the server should be destroyed. With `drain_seconds`, SIGTERM first drains it, until its
  // matches have ended, the time is up or it is told again to stop, and suspends the rest.
  void wait(Server& server, const ServerOptions& options, std::optional<double> drain_seconds);

 private:
  // The signal that asks it to stop, or 0 if none has come in `longest`. SIGHUP does so only if the terminal
  // has just gone, and otherwise reloads the server.
  int poll(Server& server, const timespec& longest);

  sigset_t signals_{};
  int terminal_ = -1;  // The controlling one. There is none under nohup.
  std::optional<wire::Time> terminal_lost_;
  std::optional<wire::Time> last_hangup_;
};

}  // namespace sortie::host
