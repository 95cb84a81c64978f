// The same state under other ids and seat numbers.
#pragma once

#include <functional>

#include "sim/world/state.h"

namespace sortie::fuzz {

// Changes every id in the state, and moves each row to the slot of its new id.
void relabel_things(sim::State& state, const std::function<sim::ThingId(sim::ThingId)>& new_id);

// The last seat becomes the first, and so on. The state then suits a setup whose berths are reversed.
void reverse_seats(sim::State& state);

}  // namespace sortie::fuzz
