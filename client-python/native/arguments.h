// Python's values as the engine's. What will not do raises TypeError, ValueError or IndexError, with its
// name.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "binding.h"
#include "pilot/pilot.h"
#include "sim/mission/stage.h"

namespace sortie::python {

int read_seat(const sim::Stage& stage, py::handle seat);
sim::Input read_keys(py::handle keys);
pilot::Skill read_skill(py::handle skill);
std::uint64_t read_seed(py::handle seed);

// `mission` is a name, a path or a list of them. `settings` has `rules`, `seed`, `ticks`, `switches` and the
// keys of a mission's "game". It is set up as by `sortie sim`.
sim::Setup read_setup(py::handle mission, py::handle seats, const py::dict& settings);

}  // namespace sortie::python
