// How a plane is wounded, downed and wrecked.
#pragma once

#include <span>

#include "sim/tick/context.h"

namespace sortie::sim {

void land_on_plane(Step& step, Thing& plane, const Harm& harm, std::span<const EventId> causes);

// Reports a plane's death, and settles the tallies and the score. Its status is the caller's to change.
void lose_plane(Step& step, Thing& plane, SeatSet blame, std::span<const EventId> causes);

}  // namespace sortie::sim
