// How targets, balloons and props pick a plane and fire at it.
#pragma once

#include "sim/tick/context.h"

namespace sortie::sim {

// Targets and balloons see no plane that is this far off, or further, on either axis.
int gun_range(const Stage& stage);

// Fires the thing's weapon if it has one, and there is a plane to fire at.
void try_to_fire(TickContext& ctx, const Thing& gun);

}  // namespace sortie::sim
