// Gives the events of a phase numbers that do not depend on the order in which they were found.
#pragma once

#include "sim/tick/context.h"

namespace sortie::sim {

// Sorts the open phase's events, causes first and then by content, and corrects whatever refers to them.
void number_events(Step& step);

}  // namespace sortie::sim
