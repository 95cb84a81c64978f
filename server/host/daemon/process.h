// sortied as a process: its descriptors, and the signals that stop it.
#pragma once

#include <csignal>
#include <optional>

#include "host/server.h"

namespace sortie::host {

// Takes all the descriptors that it may, and lowers the limit on connections to leave some for recordings.
void raise_descriptor_limit(ServerOptions& options);

class StopSignals {
 public:
  // Make it before any thread starts, so that they all leave these signals to it.
  StopSignals();

  // Returns once the server should be destroyed. With `drain_seconds`, SIGTERM first drains it, until its
  // matches have ended, the time is up or another signal comes, and suspends the rest.
  void wait(Server& server, const ServerOptions& options, std::optional<double> drain_seconds) const;

 private:
  sigset_t signals_{};
};

}  // namespace sortie::host
