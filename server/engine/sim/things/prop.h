// Doom-style things: they rest on the ground, fall, slide when thrown, and once alert may walk and fire.
#pragma once

#include "sim/things/advance.h"

namespace sortie::sim {

// Whether its moves would change nothing.
bool prop_is_at_rest(const World& world, const Thing& prop);

MoveResult move_prop(TickContext& ctx, Thing& prop);

}  // namespace sortie::sim
