// What a blast may do after its damage: splash, send out tracers, and alert props with its noise.
#pragma once

#include "sim/tick/context.h"

namespace sortie::sim {

void run_blast_effects(TickContext& ctx, const Blast& blast);

}  // namespace sortie::sim
