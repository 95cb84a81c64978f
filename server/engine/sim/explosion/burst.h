// A burst in play: it hurts each thing once, when its growing extent first reaches it.
#pragma once

#include "sim/tick/context.h"

namespace sortie::sim {

// All that it covers at its largest.
Box burst_area(const Stage& stage, const Explosion& burst);

std::int64_t burst_work(const World& world, const Explosion& burst);

// Starts it if need be, plays one tick of it, and keeps it if there is more.
void grow_burst(TickContext& ctx, Explosion& burst);

}  // namespace sortie::sim
