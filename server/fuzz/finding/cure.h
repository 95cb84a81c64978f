// Finds the switches that a finding depends on.
#pragma once

#include <vector>

#include "fuzz/finding/reproduce.h"

namespace sortie::fuzz {

// Switches that, turned off together, make the finding go away.
using Cure = std::vector<sim::Switch>;

// Each switch that is enough by itself or, if there is none, one set from which none can be left out.
// Empty if no switch helps, as for a bug in the rules.
std::vector<Cure> find_cures(const Scene& scene, Reproducer& reproducer);

}  // namespace sortie::fuzz
