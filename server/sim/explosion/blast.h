// Doom's instant radius damage. A blast is a walk that can be left and taken up again, so that blasts nest
// on an explicit stack.
#pragma once

#include "sim/tick/context.h"

namespace sortie::sim {

// All that its damage and its noise can reach.
Box blast_area(const Stage& stage, const Explosion& explosion);

BlastWalk start_blast(Step& step, Explosion& explosion);

// No thing once the walk is over.
ThingId next_victim(Step& step, BlastWalk& walk);

// `blast` need not be the walk's own: see Switch::SharedBlastState.
void visit_victim(Step& step, const Blast& blast, ThingId id);

void finish_blast(Step& step, const BlastWalk& walk, bool inner);

}  // namespace sortie::sim
