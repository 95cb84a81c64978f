// Things that planes collect, or carry and drop.
//
// Together, all who touch a thing collect it. A thing to be carried goes to the nearest plane that reaches
// for it, and if two are equally near, to neither. In turn, the first to touch a thing has it.
#pragma once

#include "sim/tick/context.h"

namespace sortie::sim {

void run_pickups(TickContext& ctx);

}  // namespace sortie::sim
