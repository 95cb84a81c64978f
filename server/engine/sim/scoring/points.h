// Who gains and who pays when something is destroyed. Scores only add up, so their order does not matter.
#pragma once

#include <span>

#include "sim/tick/context.h"

namespace sortie::sim {

// The only way to change a score. Each of the seats gains the points, and has `score` reported for it.
void add_points(TickContext& ctx, SeatSet seats, int points, Credit credit, Event score, EventId cause);

// Shares are equal, and what does not divide is lost.
void share(TickContext& ctx, SeatSet seats, int points, Credit credit, const Event& score, EventId cause);

// Whether destroying the thing earns this seat points, rather than costing them.
bool is_enemy(const Stage& stage, int seat, const Thing& thing);

// For a thing whose `cause` is its Kill event.
void score_kill(TickContext& ctx, const Thing& victim, const Harm& harm);

// Given the kills of a kind since the last commit: if they took the last one, all who are to blame share.
void award_bonus(TickContext& ctx, int kind, std::span<const EventId> kills);

// A shot counts once among its pilot's hits, however many enemies it injures.
void count_towards_accuracy(World& world, const Thing& victim, const Thing& cause, Result result);

}  // namespace sortie::sim
