// When effects land: the whole difference between `classic` and `fair`.
//
// In a phase that goes in turn, each harm lands and each new thing appears before the next rule runs. In one
// that goes together, rules see only the state that the phase began with: harms are merged victim by victim
// and land at its end, where events and new things are numbered by their content.
#pragma once

#include "sim/tick/context.h"

namespace sortie::sim {

void begin_phase(Step& step, bool in_turn);

// References to things do not survive any of these three.
void deliver(Step& step, const Harm& harm, EventId cause);
void end_turn(Step& step);
void end_phase(Step& step);

}  // namespace sortie::sim
