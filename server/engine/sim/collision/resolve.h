// Turns the tick's hits into harm.
#pragma once

#include "sim/tick/context.h"

namespace sortie::sim {

void resolve_contacts(TickContext& ctx);

}  // namespace sortie::sim
