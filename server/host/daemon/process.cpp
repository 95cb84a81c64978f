#include "host/daemon/process.h"

#include <algorithm>

#include <fmt/format.h>

#include "host/transport/descriptors.h"

namespace sortie::host {

void raise_descriptor_limit(ServerOptions& options) {
  const rlim_t descriptors = net::raise_descriptor_limit();
  const rlim_t affordable = descriptors / 3 * 2;
  int& connections = options.limits.connections;
  if (static_cast<rlim_t>(connections) <= affordable) return;
  connections = static_cast<int>(affordable);
  options.log({fmt::format("with {} file descriptors, the limit is {} connections", descriptors, connections),
               LogEntry::Level::Warning});
}

StopSignals::StopSignals() {
  // A closed pipe or a file at its size limit is an error to report, not a reason to die.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  sigemptyset(&signals_);
  sigaddset(&signals_, SIGINT);
  sigaddset(&signals_, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals_, nullptr);
}

void StopSignals::wait(Server& server, const ServerOptions& options,
                       std::optional<double> drain_seconds) const {
  int signal = 0;
  sigwait(&signals_, &signal);
  options.log({"stopping"});
  if (signal != SIGTERM || !drain_seconds) return;

  server.drain();
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>(*drain_seconds);
  constexpr timespec kPollInterval{.tv_nsec = 20'000'000};
  while (options.metrics->matches > 0 && std::chrono::steady_clock::now() < deadline)
    if (sigtimedwait(&signals_, nullptr, &kPollInterval) > 0) break;
  server.suspend();
}

}  // namespace sortie::host
