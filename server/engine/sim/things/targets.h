// The moves of targets and balloons.
#pragma once

#include "sim/things/advance.h"

namespace sortie::sim {

MoveResult move_target(TickContext& ctx, Thing& target);
MoveResult move_balloon(TickContext& ctx, Thing& balloon);

}  // namespace sortie::sim
