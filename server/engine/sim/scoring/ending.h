// When a game is over, and who has won.
#pragma once

#include "sim/tick/context.h"

namespace sortie::sim {

bool has_planes_left(const World& world, int seat);

// Under the instant_victory switch, this may end the game in the middle of a tick.
void judge_instant_victory(TickContext& ctx, EventId kill);

// Ends the game if a trigger has said so. A team that both wins and loses has not won, and two that win draw.
// If there are only losers, the best of the rest wins.
void judge_verdict(TickContext& ctx, const Verdict& verdict);

// At the end of a tick. Goals are tried first, so a death on the same tick does not take a win away.
void judge_game(TickContext& ctx);

}  // namespace sortie::sim
