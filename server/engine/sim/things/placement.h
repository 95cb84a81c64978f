// Makes the thing that a mission's placement stands for, at the start or when a trigger asks.
#pragma once

#include "sim/world/world.h"

namespace sortie::sim {

// With its top row at `y`, and not yet in any world.
Thing make_placed(const Stage& stage, const Placement& placement, int y);

// Whether the game's settings leave out things of this category.
bool is_left_out(const Stage& stage, Category category);

}  // namespace sortie::sim
