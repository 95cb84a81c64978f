// Who gains and who pays when something is destroyed. Scores only add up, so their order does not matter.
#pragma once

#include <span>

#include "sim/tick/context.h"

namespace sortie::sim {

// Whether destroying the thing earns this seat points, rather than costing them.
bool is_fair_game(const Stage& stage, int seat, const Thing& thing);

// For a thing whose `cause` is its Kill event.
void charge_for(Step& step, const Thing& victim, const Harm& harm);

// Given the kills of a kind since the last commit: if they took the last one, all who are to blame share.
void award_bonus(Step& step, int kind, std::span<const EventId> kills);

}  // namespace sortie::sim
