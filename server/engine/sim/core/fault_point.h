// Named places at which tests plant bugs, to measure the fuzzer. They are declared in tests/checked_sim.
//
// FAULT_POINT(name, arguments...) lets a planted bug change the arguments, and is true if the bug skips what
// the point guards. In the product it is false, and its arguments are not even compiled.
#pragma once

#ifdef SORTIE_FAULT_POINTS
#include "fault_points.h"
#define FAULT_POINT(name, ...) reach_fault_point(fault_points.name __VA_OPT__(, ) __VA_ARGS__)
#else
#define FAULT_POINT(name, ...) no_fault()
#endif

namespace sortie::sim {

[[gnu::always_inline]] constexpr bool no_fault() { return false; }

}  // namespace sortie::sim
