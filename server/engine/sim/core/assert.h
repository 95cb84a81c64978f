// Run-time assertions. They state what the simulation itself guarantees, so a failure is a bug, never bad
// input.
#pragma once

#include <stdexcept>

namespace sortie::sim {

// The world that was being changed is unusable afterwards. Other worlds, the stage and the Scratch are not
// harmed.
class AssertionFailure : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

[[noreturn]] inline void fail_assertion(const char* message) { throw AssertionFailure(message); }

}  // namespace sortie::sim

// On in every build, so the condition must be cheap. `failure` is a literal that says what went wrong. The
// costly checks are in world/invariants.h.
#define SORTIE_ASSERT(condition, failure) \
  ((condition) ? void() : ::sortie::sim::fail_assertion(failure " (" #condition ")"))
