// When a game is over, and who has won.
#pragma once

#include "sim/tick/context.h"

namespace sortie::sim {

bool has_planes_left(const World& world, int seat);

// Under the instant_victory switch, this may end the game in the middle of a tick.
void note_holding_lost(Step& step, EventId kill);

// At the end of a tick. Goals are tried first, so a death on the same tick does not take a win away.
void judge_game(Step& step);

}  // namespace sortie::sim
