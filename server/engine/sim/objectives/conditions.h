// Judges which triggers fire. All are judged from one state, and none fires until all have been.
#pragma once

#include "sim/tick/context.h"

namespace sortie::sim {

// Replaces Buffers::firings. Time and zones are judged in a tick's first round; counters, and the events from
// `first_event` on, in every one. It stops early if it uses up the tick's trigger work.
void find_firings(TickContext& ctx, bool first_round, int first_event);

// For firings that a limit holds back: entries and counters are found again on the next tick, if they still
// hold.
void postpone_firings(TickContext& ctx);

// Whether the trigger's `counter` and `value` let it fire for any of the actors.
bool counter_allows(const World& world, const StagedTrigger& trigger, SeatSet actors);

}  // namespace sortie::sim
