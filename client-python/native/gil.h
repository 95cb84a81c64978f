// Letting go of the GIL and taking it again, safely even in a daemon thread while the interpreter exits.
#pragma once

#include <cxxabi.h>
#include <unistd.h>

#include "binding.h"

namespace sortie::python {

// An exiting interpreter ends a thread that asks for the GIL by unwinding its stack, which would abort the
// process at the first destructor or `catch (...)`. A thread that asks within `call` waits for the exit
// instead.
auto or_wait_for_exit(const auto& call) {
  try {
    return call();
  } catch (const abi::__forced_unwind&) {
    for (;;) ::pause();
  }
}

class ReleasedGil {
 public:
  ReleasedGil() = default;
  ReleasedGil(const ReleasedGil&) = delete;
  ReleasedGil& operator=(const ReleasedGil&) = delete;
  ~ReleasedGil() {
    or_wait_for_exit([this] { PyEval_RestoreThread(state_); });
  }

 private:
  PyThreadState* state_ = PyEval_SaveThread();
};

}  // namespace sortie::python
