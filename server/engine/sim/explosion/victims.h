// What blasts and bursts share: listing the things to visit, and hurting one.
#pragma once

#include <span>

#include "sim/tick/context.h"

namespace sortie::sim {

// Asks the schedule in which order an explosion visits these things. Returns whether it had an order.
bool order_victims(TickContext& ctx, std::span<ThingId> victims, int type, ThingId exploded,
                   int exploded_kind);

// Appends to Buffers::victims the living things in the cells under the area, in the order to visit them.
void list_victims(TickContext& ctx, const Box& area, const Explosion& explosion);

inline Harm explosion_harm(const Thing& victim, int damage, SeatSet blame) {
  return {.victim = victim.id,
          .results = Harm::bit(Result::Hurt),
          .damage = damage,
          .blame = blame,
          .culpable = true};
}

// Reports the damage as the work of `cause`, an Explosion event of this type, and delivers it.
void deal_damage(TickContext& ctx, const Thing& victim, const Harm& harm, int type, ThingId source,
                 EventId cause);

// What it costs to hit the things in an area. Each costs a line of sight, and that costs more with many
// walls.
std::int64_t work_to_hit(const World& world, const Box& area);

}  // namespace sortie::sim
