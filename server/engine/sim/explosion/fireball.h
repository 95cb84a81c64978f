// Cosmo's fireball: a box that stays for some ticks and hurts whatever overlaps it, through any wall.
#pragma once

#include "sim/tick/context.h"

namespace sortie::sim {

Box fireball_area(const Stage& stage, const Explosion& fireball);

// As in Cosmo, fireballs act after all else and as a group, so running one only adds it to that group.
void add_fireball(TickContext& ctx, Explosion& fireball);

// Lights those of the group that are new, scorches the things in them, and burns each.
// Explosions that this sets off, debris apart, start on the next tick.
void burn_fireballs(TickContext& ctx);

}  // namespace sortie::sim
