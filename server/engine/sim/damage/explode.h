// From a thing's end to the explosions that it leaves due.
#pragma once

#include <span>

#include "sim/tick/context.h"

namespace sortie::sim {

// Sets off a thing's explosions and leaves what it drops. Debris flies at once; the other styles start when
// the tick's explosions are run, or inside the blast that is running. The causes are events of this tick.
void explode(Step& step, const Thing& thing, SeatSet blame, std::span<const EventId> causes);

// The same from within a move, where debris too must wait.
void explode_after_moves(Step& step, const Thing& thing);

// Reports an explosion's start. From then on that event is its `cause`.
void announce(Step& step, Explosion& explosion, Vector origin, int amount = 0);

// Draws the seed of a burst or a cascade, announces it, and marks it as running.
void start_layout(Step& step, Explosion& explosion, int amount = 0);

}  // namespace sortie::sim
