// Runs a tick's explosions: in waves, or each inside the blast that set it off.
#pragma once

#include "sim/tick/context.h"

namespace sortie::sim {

// Runs all that is due on this tick, and all that this sets off, up to the mission's limit on work.
// Fireballs are only collected, in Buffers::fires.
void run_explosions(Step& step);

// Puts what is still waiting or running back into the world.
void keep_explosions(Step& step);

// For the trace.
Item item_for(const Stage& stage, const Explosion& explosion);

}  // namespace sortie::sim
