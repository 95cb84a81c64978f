#include "sim/explosion/victims.h"

#include <algorithm>

#include "sim/phase/phase.h"
#include "sim/tick/order.h"

namespace sortie::sim {

bool order_victims(TickContext& ctx, std::span<ThingId> victims, int type, ThingId exploded,
                   int exploded_kind) {
  return apply_schedule(ctx, ChoicePoint::Victims, victims, [&](ThingId id) {
    Item item = item_for(ctx.world, ctx[id]);
    item.other = exploded;
    item.other_kind = exploded_kind;
    item.explosion = type;
    return item;
  });
}

void list_victims(TickContext& ctx, const Box& area, const Explosion& explosion) {
  std::vector<ThingId>& victims = ctx.scratch.victims;
  const std::size_t first = victims.size();
  ctx.world.blockmap.for_each_under(area, [&](std::uint32_t slot) {
    if (const Thing& thing = ctx.world.things[slot]; is_alive(thing)) victims.push_back(thing.id);
  });
  FAULT_POINT(list_victims, victims, first);
  const std::span<ThingId> listed = std::span(victims).subspan(first);
  // Unless blasts go in turn, chain order is in neither the hash nor a snapshot, so nothing may follow it.
  sort_if_together(ctx, listed);
  order_victims(ctx, listed, explosion.type, explosion.thing, explosion.kind);
}

void deal_damage(TickContext& ctx, const Thing& victim, const Harm& harm, int type, ThingId source,
                 EventId cause) {
  Event event = with_other(ctx.world, event_about(ctx.world, EventType::Damage, victim), source);
  event.explosion = type;
  event.amount = static_cast<int>(harm.damage);
  event.blame = harm.blame;
  deliver(ctx, harm, ctx.events.add(event, cause));
}

std::int64_t work_to_hit(const World& world, const Box& area) {
  constexpr int kWallsToAUnit = 16;
  return (1 + world.blockmap.work_to_search(area)) *
         (1 + std::ssize(world.stage->mission().walls) / kWallsToAUnit);
}

}  // namespace sortie::sim
