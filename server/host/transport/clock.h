// The clock by which sockets, timers and matches are run.
#pragma once

#include <chrono>

#include "wire/protocol.h"

namespace sortie::net {

inline wire::Time now() { return std::chrono::steady_clock::now(); }

}  // namespace sortie::net
