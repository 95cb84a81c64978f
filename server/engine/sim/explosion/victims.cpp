#include "sim/explosion/victims.h"

#include <algorithm>

#include "sim/tick/order.h"
#include "sim/phase/phase.h"

namespace sortie::sim {

bool order_victims(Step& step, std::span<ThingId> victims, int type, ThingId exploded, int exploded_kind) {
  return apply_schedule(step, ChoicePoint::Victims, victims, [&](ThingId id) {
    Item item = item_for(step.world, step[id]);
    item.other = exploded;
    item.other_kind = exploded_kind;
    item.explosion = type;
    return item;
  });
}

void list_victims(Step& step, const Box& area, const Explosion& explosion) {
  std::vector<ThingId>& victims = step.scratch.victims;
  const std::size_t first = victims.size();
  step.world.blockmap.for_each_under(area, [&](std::uint32_t slot) {
    if (const Thing& thing = step.world.things[slot]; is_alive(thing)) victims.push_back(thing.id);
  });
  const std::span<ThingId> listed = std::span(victims).subspan(first);
  // Unless blasts go in turn, chain order is in neither the hash nor a snapshot, so nothing may follow it.
  if (!step.in_turn) std::ranges::sort(listed);
  order_victims(step, listed, explosion.type, explosion.thing, explosion.kind);
}

void deal_damage(Step& step, Harm harm, int type, ThingId source, EventId cause) {
  harm.results = Harm::bit(Result::Hurt);
  harm.careless = true;
  Event event = with_other(step.world, event_about(step.world, EventType::Damage, step[harm.victim]), source);
  event.explosion = type;
  event.amount = static_cast<int>(harm.damage);
  event.blame = harm.blame;
  deliver(step, harm, step.events.add(event, cause));
}

}  // namespace sortie::sim
