// Doom's instant radius damage. A blast is a walk that can be left and taken up again, so that blasts nest
// on an explicit stack.
#pragma once

#include "sim/tick/context.h"

namespace sortie::sim {

// All that its damage and its noise can reach.
Box blast_area(const Stage& stage, const Explosion& explosion);

std::int64_t blast_work(const World& world, const Explosion& explosion);

// From start to finish. What it sets off is left due.
void run_blast(TickContext& ctx, Explosion& explosion);

// The same in steps.
BlastWalk start_blast(TickContext& ctx, Explosion& explosion, bool inner);

// Hurts things until the walk is over, and then returns true, or until a hit sets off something that must run
// first. `blast` need not be the walk's own: see Switch::SharedBlastState.
bool continue_blast(TickContext& ctx, BlastWalk& walk, const Blast& blast);

void finish_blast(TickContext& ctx, const BlastWalk& walk);

}  // namespace sortie::sim
