// A swap may matter only because it changes the order of a later list: which of two barrels moves first
// decides which explodes first. This finds the schedule that keeps the swap and undoes that.
#pragma once

#include "sim/step.h"

namespace sortie::fuzz {

// Extends the schedule, under which `played` was traced, so that the first list that came in another order
// than in `natural` is put back. Returns false if there is no such list.
bool put_back_next_list(const sim::World& before, const sim::Trace& natural, const sim::Trace& played,
                        sim::Schedule& schedule);

}  // namespace sortie::fuzz
