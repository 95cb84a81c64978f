// Sets off the explosions of a thing that is destroyed. explosion/ runs them.
#pragma once

#include <span>

#include "sim/tick/context.h"

namespace sortie::sim {

// Sets off a thing's explosions and leaves what it drops. Debris flies at once; the other styles start when
// the tick's explosions are run, or inside the blast that is running. The causes are events of this tick.
void explode(TickContext& ctx, const Thing& thing, SeatSet blame, std::span<const EventId> causes);

// The same from within a move, where debris too must wait.
void explode_after_moves(TickContext& ctx, const Thing& thing);

// Reports an explosion's start. From then on that event is its `cause`.
void report_explosion(TickContext& ctx, Explosion& explosion, Vector origin, int amount = 0);

// Draws the seed of a burst or a cascade, reports it, and marks it as running.
void start_layout(TickContext& ctx, Explosion& explosion, int amount = 0);

}  // namespace sortie::sim
