// Where the birds of a flock start, and how fast.
#pragma once

#include "sim/world/world.h"

namespace sortie::sim {

inline constexpr int kBirdsInFlock = 8;

// One of the flock's birds, 0 to kBirdsInFlock - 1, as it leaves.
Thing make_bird(const Stage& stage, const Thing& flock, int number);

}  // namespace sortie::sim
