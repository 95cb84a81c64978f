// When effects are applied: the whole difference between going in turn (`classic`) and together (`fair`).
//
// In a phase that goes in turn, each harm is applied and each new thing appears before the next rule runs. In
// one that goes together, rules see only the state that the phase began with: harms are merged victim by
// victim and applied at its end, where events and new things are numbered by their content.
#pragma once

#include <algorithm>
#include <span>

#include "sim/tick/context.h"

namespace sortie::sim {

// Each has a switch that makes it go in turn. Triggers, and the taking of things, go as contacts do.
enum class Phase : std::uint8_t { Moves, Contacts, Explosions, Fireballs };

bool goes_in_turn(const Stage& stage, Phase phase);

// Phases do not nest.
void begin_phase(TickContext& ctx, Phase phase);

// What `end_turn` does if the turn has left anything waiting.
void commit_turn(TickContext& ctx);

// References to things do not survive any of these three.
void deliver(TickContext& ctx, const Harm& harm, EventId cause);
void end_phase(TickContext& ctx);
inline void end_turn(TickContext& ctx) {
  const Scratch::Buffers& scratch = ctx.scratch;
  if (ctx.in_turn && !(scratch.spawns.empty() && scratch.breaches.empty() && scratch.bonus_kills.empty()))
    commit_turn(ctx);
}

// Together, the order in which a list was gathered may not show, not even in what a schedule means.
template <typename Entry>
void sort_if_together(const TickContext& ctx, std::span<Entry> entries) {
  if (!ctx.in_turn) std::ranges::sort(entries);
}

// How many of the movers go as a first group. Together that is the planes, which guns look at; in turn, all.
inline std::size_t first_group_size(const TickContext& ctx, std::size_t movers) {
  return ctx.in_turn ? movers : ctx.world.seats.size();
}

// The thing, if it exists and things take turns, so that what it set off can wait for its turn.
inline const Thing* turn_taker(const TickContext& ctx, ThingId id) {
  return ctx.in_turn ? ctx.world.find(id) : nullptr;
}

// For chain reactions, which have an algorithm for each case.
inline void run_either(TickContext& ctx, void (&in_turn)(TickContext&), void (&together)(TickContext&)) {
  (ctx.in_turn ? in_turn : together)(ctx);
}

// The same for triggers, whose two algorithms open their own phases.
template <typename Algorithm>
Algorithm& algorithm_for(const Stage& stage, Phase phase, Algorithm& in_turn, Algorithm& together) {
  return goes_in_turn(stage, phase) ? in_turn : together;
}

// Calls `settle(claims)` for each claim by itself in turn, and together for all those on one thing at once.
template <typename Claim>
void settle_claims(const TickContext& ctx, std::span<Claim> claims, auto&& settle) {
  sort_if_together(ctx, claims);
  for (auto first = claims.begin(); first != claims.end();) {
    const auto is_apart = [&](const Claim& claim) { return ctx.in_turn || claim.thing != first->thing; };
    const auto last = std::find_if(first + 1, claims.end(), is_apart);
    settle(std::span(first, last));
    first = last;
  }
}

// At the end of a tick, each in a phase of its own: adds what destroyed things have dropped, and puts the
// explosions that are still waiting or running back into the world.
void commit_drops(TickContext& ctx);
void commit_explosions(TickContext& ctx);

}  // namespace sortie::sim
