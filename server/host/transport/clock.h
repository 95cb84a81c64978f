// The clocks by which sockets, timers and matches are run.
#pragma once

#include <chrono>
#include <ctime>

#include "wire/protocol.h"

namespace sortie::net {

inline wire::Time now() { return std::chrono::steady_clock::now(); }

// Unlike `now`, this is a system call.
inline wire::Duration thread_cpu_time() {
  timespec time{};
  ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace sortie::net
