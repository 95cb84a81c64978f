// Runs a tick's explosions: in waves, or each inside the blast that set it off.
#pragma once

#include "sim/tick/context.h"

namespace sortie::sim {

// Runs all that is due on this tick, and all that this sets off, up to the mission's limit on work.
void run_explosions(TickContext& ctx);

}  // namespace sortie::sim
