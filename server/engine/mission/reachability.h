// Finds the triggers that can never fire and the goal that can never be met. It gives the mission the benefit
// of every doubt, so what it reports is certain.
#pragma once

#include <vector>

#include "sim/mission/validate.h"

namespace sortie::mission {

// The mission must be valid.
std::vector<sim::Fault> find_unreachable(const sim::Mission& mission);

}  // namespace sortie::mission
