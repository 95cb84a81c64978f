// Does what the triggers that fired together have left in Buffers::effects, in an order of its own: counts,
// detonations, removals, recalls, spawns, and then wins and losses. Effects on one target are merged.
#pragma once

#include "sim/tick/context.h"

namespace sortie::sim {

void commit_effects(TickContext& ctx);

}  // namespace sortie::sim
