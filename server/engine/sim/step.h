// Plays one tick. A match is this function applied again and again to the world from `make_world`.
#pragma once

#include <span>

#include "sim/core/assert.h"
#include "sim/tick/scratch.h"
#include "sim/world/event.h"
#include "sim/world/input.h"
#include "sim/world/schedule.h"
#include "sim/world/world.h"

namespace sortie::sim {

// Advances the world by one tick and replaces `events` with what happened. A seat beyond the end of `inputs`
// presses nothing. A world that is over can still be stepped, but keeps its result.
// Throws AssertionFailure if it finds a bug in itself.
void step(World& world, std::span<const Input> inputs, const Schedule& schedule, Scratch& scratch,
          Events& events, Trace* trace = nullptr);

}  // namespace sortie::sim
