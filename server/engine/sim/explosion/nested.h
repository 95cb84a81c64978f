// Doom's chain reaction, depth first: what a blast sets off runs inside it, before its next hit.
#pragma once

#include "sim/tick/context.h"

namespace sortie::sim {

// Runs Buffers::wave and all that it sets off.
void run_nested(TickContext& ctx);

}  // namespace sortie::sim
