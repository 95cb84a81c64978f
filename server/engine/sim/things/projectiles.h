// The moves of everything that is fired, dropped or blown off.
#pragma once

#include "sim/things/advance.h"

namespace sortie::sim {

MoveResult move_shot(TickContext& ctx, Thing& shot);
MoveResult move_bomb(TickContext& ctx, Thing& bomb);
MoveResult move_missile(TickContext& ctx, Thing& missile);
MoveResult move_flare(TickContext& ctx, Thing& flare);
MoveResult move_debris(TickContext& ctx, Thing& piece);
MoveResult move_rocket(TickContext& ctx, Thing& rocket);

}  // namespace sortie::sim
