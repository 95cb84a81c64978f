// Doom's instant radius damage. A blast is a walk that can be left and taken up again, so that blasts nest
// on an explicit stack.
#pragma once

#include "sim/tick/context.h"

namespace sortie::sim {

// All that its damage and its noise can reach.
Box blast_area(const Stage& stage, const Explosion& explosion);

BlastWalk start_blast(Step& step, Explosion& explosion);

// Hurts things until the walk is over, and then returns true, or until a hit sets off something that must run
// first. `blast` need not be the walk's own: see Switch::SharedBlastState.
bool continue_blast(Step& step, BlastWalk& walk, const Blast& blast);

void finish_blast(Step& step, const BlastWalk& walk, bool inner);

}  // namespace sortie::sim
