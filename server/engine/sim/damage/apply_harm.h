// Applies harm to its victim. That reads and changes the victim alone; all else that it does (craters,
// scores, new things, explosions) commutes or waits for a commit, so victims may take their harm in any
// order.
#pragma once

#include <span>

#include "sim/tick/context.h"

namespace sortie::sim {

void apply_harm(TickContext& ctx, const Harm& harm, std::span<const EventId> causes);

// The rest serves every category of victim.

// Returns whether it has none left.
bool lose_health(Thing& thing, std::int64_t damage);
EventId report_kill(TickContext& ctx, const Thing& thing, SeatSet blame, std::span<const EventId> causes);
void dig_under(TickContext& ctx, const Thing& thing, std::span<const EventId> causes);

}  // namespace sortie::sim
