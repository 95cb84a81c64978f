// The last phase of a tick in a mission with objectives: planes take and drop things, and triggers fire.
#pragma once

#include "sim/tick/context.h"

namespace sortie::sim {

// What triggers do can fire others in the same tick, for this many rounds.
inline constexpr int kMaxTriggerRounds = 16;

void run_objectives(TickContext& ctx);

}  // namespace sortie::sim
