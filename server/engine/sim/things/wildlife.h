// Oxen, flocks and birds.
#pragma once

#include "sim/things/advance.h"

namespace sortie::sim {

inline constexpr int kFlockSpeed = 2;

MoveResult move_ox(TickContext& ctx, Thing& ox);
MoveResult move_flock(TickContext& ctx, Thing& flock);
MoveResult move_bird(TickContext& ctx, Thing& bird);

}  // namespace sortie::sim
