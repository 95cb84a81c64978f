// What a valid mission allows but its author can hardly have meant. Each becomes a warning.
#pragma once

#include <vector>

#include "sim/mission/validate.h"

namespace sortie::mission {

// The mission must be free of faults. Only the first warning of each sort is given.
std::vector<sim::Fault> lint(const sim::Mission& mission);

}  // namespace sortie::mission
