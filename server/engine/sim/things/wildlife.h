// Oxen, flocks and birds.
#pragma once

#include "sim/things/advance.h"

namespace sortie::sim {

inline constexpr int kFlockSpeed = 2;
inline constexpr int kBirdsInFlock = 8;

// One of the flock's birds, 0 to kBirdsInFlock - 1, as it leaves.
Thing make_bird(const Stage& stage, const Thing& flock, int number);

Fate move_ox(Step& step, Thing& ox);
Fate move_flock(Step& step, Thing& flock);
Fate move_bird(Step& step, Thing& bird);

}  // namespace sortie::sim
