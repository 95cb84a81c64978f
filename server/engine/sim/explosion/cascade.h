// A cascade in play: each level's puffs start in turn, and each may set off a blast.
#pragma once

#include "sim/tick/context.h"

namespace sortie::sim {

std::int64_t cascade_work(const World& world, const Explosion& cascade);

// Starts it if need be, plays one tick of it, and keeps it while any puff is still to be seen.
void spread_cascade(TickContext& ctx, Explosion& cascade);

}  // namespace sortie::sim
