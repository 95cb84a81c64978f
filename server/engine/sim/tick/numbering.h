// Gives the events of a phase numbers that do not depend on the order in which they were found.
#pragma once

#include "sim/tick/context.h"

namespace sortie::sim {

// Things and explosions keep one cause. Of several in the open phase, this is the first by content, never by
// order.
EventId primary_cause(const Events& events, std::span<const EventId> causes);

// Sorts the open phase's events, causes first and then by content, and corrects whatever refers to them.
void number_events(TickContext& ctx);

}  // namespace sortie::sim
