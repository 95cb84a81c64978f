#include "host/daemon/signals.h"

#include <chrono>

#include <fcntl.h>
#include <unistd.h>

#include "host/transport/clock.h"

namespace sortie::host {
namespace {

// A terminal's SIGHUP comes just before or just after it goes. One that comes much later is an operator's,
// to a server that was disowned.
constexpr wire::Duration kHangupWindow = std::chrono::seconds(2);
constexpr timespec kTerminalPollInterval{.tv_nsec = 250'000'000};
constexpr timespec kDrainPollInterval{.tv_nsec = 20'000'000};

}  // namespace

Signals::Signals() {
  // A closed pipe or a file at its size limit is an error to report, not a reason to die.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  sigemptyset(&signals_);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&signals_, number);
  pthread_sigmask(SIG_BLOCK, &signals_, nullptr);
  const bool nohup = std::signal(SIGHUP, SIG_DFL) == SIG_IGN;
  if (!nohup) terminal_ = ::open("/dev/tty", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
}

Signals::~Signals() {
  if (terminal_ >= 0) ::close(terminal_);
}

int Signals::poll(Server& server, const timespec& longest) {
  const int signal = sigtimedwait(&signals_, nullptr, &longest);
  if (signal == SIGINT || signal == SIGTERM) return signal;
  if (signal == SIGHUP) last_hangup_ = net::now();
  if (terminal_ >= 0 && !terminal_lost_ && ::tcgetpgrp(terminal_) < 0) terminal_lost_ = net::now();
  if (last_hangup_ && terminal_lost_ && std::chrono::abs(*last_hangup_ - *terminal_lost_) < kHangupWindow)
    return SIGHUP;
  if (signal == SIGHUP) server.reload();
  return 0;
}

void Signals::wait(Server& server, const ServerOptions& options, std::optional<double> drain_seconds) {
  int signal = 0;
  while (signal == 0) signal = poll(server, kTerminalPollInterval);
  options.log({signal == SIGHUP ? "stopping: the terminal has gone" : "stopping"});
  if (signal != SIGTERM || !drain_seconds) return;

  server.drain();
  const auto deadline = net::now() + std::chrono::duration<double>(*drain_seconds);
  while (options.metrics->matches > 0 && net::now() < deadline)
    if (poll(server, kDrainPollInterval) != 0) break;
  server.suspend();
}

}  // namespace sortie::host
