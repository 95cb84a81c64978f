#include "sim/world/objectives.h"

#include <algorithm>

namespace sortie::sim {

int owner_of(const Stage& stage, const StagedCounter& counter, int seat) {
  if (counter.scope == Scope::Match) return 0;
  return counter.scope == Scope::Seat ? seat : stage.setup.berths[seat].side;
}

SeatSet seats_of_owner(const Stage& stage, const StagedCounter& counter, int owner) {
  if (counter.scope == Scope::Match) return stage.all_seats();
  return counter.scope == Scope::Seat ? SeatSet::of(owner) : stage.seats_of(owner);
}

const Tally& tally_of(const World& world, int counter, int seat) {
  const StagedCounter& staged = world.stage->objectives.counters[counter];
  return world.tallies[staged.first_tally + owner_of(*world.stage, staged, seat)];
}

int count_of(const World& world, int counter, int seat) { return tally_of(world, counter, seat).value; }

// Ids come round again, so one that is long gone may be another thing's by now.
const Thing* thing_of_member(const World& world, int member) {
  const Thing* thing = world.find(world.members[member].thing);
  return thing != nullptr && thing->kind == world.stage->objectives.members[member].kind ? thing : nullptr;
}

const Thing* living_member(const World& world, int member) {
  const Thing* thing = thing_of_member(world, member);
  return thing != nullptr && is_alive(*thing) ? thing : nullptr;
}

const Thing* cargo_of(const World& world, int seat) { return world.find(world.seats[seat].cargo); }

bool may_take(const World& world, const Thing& plane, const Thing& thing) {
  const Kind& kind = world.kind_of(thing);
  if (kind.pickup == Pickup::None || plane.category != Category::Plane || !is_alive(plane)) return false;
  const bool is_free = is_alive(thing) && thing.status != Status::Carried;
  const bool allowed =
      kind.takers == Takers::Anyone || (kind.takers == Takers::Own) == (thing.side == plane.side);
  return is_free && allowed && (kind.pickup == Pickup::Collect || cargo_of(world, plane.seat) == nullptr);
}

bool is_in_zones(const World& world, std::span<const int> zones, const Thing& thing) {
  const Box box = world.box_of(thing);
  return std::ranges::any_of(zones, [&](int index) {
    const Zone& zone = world.stage->mission().zones[index];
    return zone.admits(thing.side) && zone.box().overlaps(box);
  });
}

bool is_armed(const World& world, int trigger) {
  const int times = world.stage->objectives.triggers[trigger].times;
  return times == 0 || world.triggers[trigger].firings < times;
}

SeatSet eligible_seats(const World& world, const StagedTrigger& trigger, SeatSet seats) {
  if (trigger.counter_index == kNone || trigger.on == Condition::Count) return seats;
  SeatSet eligible;
  for (const int seat : seats)
    if (count_of(world, trigger.counter_index, seat) == trigger.value) eligible |= SeatSet::of(seat);
  return eligible;
}

}  // namespace sortie::sim
