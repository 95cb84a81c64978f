// Fires one trigger. What commutes is done at once; the rest is left in Buffers::effects.
#pragma once

#include <cstdint>

#include "sim/tick/context.h"

namespace sortie::sim {

void fire(TickContext& ctx, const Firing& firing);

// What firing it counts towards the limit on trigger work.
std::int64_t work_to_fire(const Stage& stage, const Firing& firing);

}  // namespace sortie::sim
