// What the five styles of explosion have in common: each has an area, a cost, and a way to play one tick.
#pragma once

#include <span>

#include "sim/tick/context.h"

namespace sortie::sim {

inline Style style_of(const Stage& stage, const Explosion& explosion) {
  return stage.explosions[explosion.type].style;
}

// Plays one tick of it, and may move from it. What it sets off is left due.
void run_explosion(TickContext& ctx, Explosion& explosion);

// Takes the work for all of them, or for none. Then they wait for the next tick, unless even a whole tick's
// work would not do.
bool reserve_work(TickContext& ctx, std::span<Explosion> explosions);

// Puts them in the schedule's order.
void order_explosions(TickContext& ctx, std::span<Explosion> explosions);

}  // namespace sortie::sim
