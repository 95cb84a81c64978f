// A cascade in play: each level's puffs start in turn, and each may set off a blast.
#pragma once

#include "sim/tick/context.h"

namespace sortie::sim {

// What its next tick counts against the limit on work.
int cascade_work(const CascadeOptions& options, const Explosion& cascade);

// Starts it if need be, plays one tick of it, and keeps it while any puff is still to be seen.
void spread_cascade(Step& step, Explosion cascade);

}  // namespace sortie::sim
