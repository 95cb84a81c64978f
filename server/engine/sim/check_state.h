// Checks a state that is not trusted, as mission/validate.h checks a mission.
#pragma once

#include "sim/world/world.h"

namespace sortie::sim {

// Whether a thing of the kind can have the status that this one has.
bool status_suits(const Thing& thing, const StagedKind& kind);

// Throws InvalidData unless it holds to all that `step` relies on, sleep apart. Only the world's State and
// its stage are read.
void check_state(const World& world);

}  // namespace sortie::sim
