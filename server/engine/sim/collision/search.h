// Finds the tick's contacts, and lists their hits in the order of Sopwith's sweep along x.
#pragma once

#include "sim/tick/context.h"

namespace sortie::sim {

// Fills Buffers::hits. Changes nothing in the world but what is asleep.
void find_contacts(TickContext& ctx);

}  // namespace sortie::sim
