// The same state under other ids and seat numbers.
#pragma once

#include <functional>

#include "sim/mission/stage.h"
#include "sim/world/state.h"

namespace sortie::fuzz {

// The invariants that these two changes test.
inline constexpr const char* kCreationOrder = "creation-order";
inline constexpr const char* kSeatNumbers = "seat-numbers";

// Changes every id in the state, and moves each row to the slot of its new id.
void relabel_things(sim::State& state, const std::function<sim::ThingId(sim::ThingId)>& new_id);

// Gives the first thing of the state the slot of the last, and so on. It undoes itself.
std::function<sim::ThingId(sim::ThingId)> mirrored_ids(const sim::State& state);

// The last seat becomes the first, and so on. The state then suits a setup whose berths are reversed.
void reverse_seats(const sim::Stage& stage, sim::State& state);

}  // namespace sortie::fuzz
