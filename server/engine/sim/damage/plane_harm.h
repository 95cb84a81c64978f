// How a plane is wounded, downed and wrecked.
#pragma once

#include <span>

#include "sim/tick/context.h"

namespace sortie::sim {

void harm_plane(TickContext& ctx, Thing& plane, const Harm& harm, std::span<const EventId> causes);

// Reports a plane's death, and updates the counts of kills and deaths, and the score. Its status is the
// caller's to change.
void lose_plane(TickContext& ctx, Thing& plane, SeatSet blame, std::span<const EventId> causes);

// Planes that collided change course only once all the hits have been judged.
void apply_deflections(TickContext& ctx);

}  // namespace sortie::sim
