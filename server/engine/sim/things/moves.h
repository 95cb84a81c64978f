// The move phase: every thing that is awake makes one move.
#pragma once

#include "sim/tick/context.h"

namespace sortie::sim {

void move_things(TickContext& ctx);

}  // namespace sortie::sim
