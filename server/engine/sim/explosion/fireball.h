// Cosmo's fireball: a box that stays for some ticks and hurts whatever overlaps it, through any wall.
#pragma once

#include "sim/tick/context.h"

namespace sortie::sim {

Box fireball_box(const Stage& stage, const Explosion& fireball);

// Lights the fireballs in Buffers::fires that are new, gives things their turns in them, and burns each.
// Explosions that this sets off, debris apart, start on the next tick.
void burn_fireballs(Step& step);

}  // namespace sortie::sim
