#include "sim/objectives/members.h"

#include <algorithm>
#include <utility>

#include "sim/things/placement.h"
#include "sim/world/objectives.h"
#include "sim/world/table.h"

namespace sortie::sim {
namespace {

void index_member(TickContext& ctx, int member) {
  std::vector<int>& member_of_slot = ctx.scratch.member_of_slot;
  if (member_of_slot.size() < ctx.world.things.size()) member_of_slot.resize(ctx.world.things.size());
  if (const Thing* thing = thing_of_member(ctx.world, member)) member_of_slot[thing->id.slot()] = member;
}

Thing as_placed(const World& world, int member) {
  const Stage& stage = *world.stage;
  return make_placed(stage, stage.mission().things[stage.objectives.members[member].placement],
                     world.members[member].y);
}

}  // namespace

ThingId id_of_member(const World& world, int member) {
  const ThingId id = world.members[member].thing;
  return world.find(id) != nullptr && thing_of_member(world, member) == nullptr ? ThingId{} : id;
}

void index_members(TickContext& ctx) {
  ctx.scratch.replaced_members.clear();
  for (int member = 0; member < std::ssize(ctx.world.members); ++member) index_member(ctx, member);
}

int member_of(const TickContext& ctx, ThingId thing) {
  const std::vector<int>& member_of_slot = ctx.scratch.member_of_slot;
  const auto& replaced = ctx.scratch.replaced_members;
  if (const auto old = std::ranges::lower_bound(replaced, std::pair(thing, 0));
      old != replaced.end() && old->first == thing) {
    return old->second;
  }
  if (!thing || thing.slot() >= member_of_slot.size()) return kNone;
  const int member = member_of_slot[thing.slot()];
  return member < std::ssize(ctx.world.members) && id_of_member(ctx.world, member) == thing ? member : kNone;
}

int group_of(const TickContext& ctx, ThingId thing) {
  const int member = member_of(ctx, thing);
  return member == kNone ? kNone : ctx.stage.objectives.members[member].group;
}

bool spawn_member(TickContext& ctx, int member, std::span<const EventId> causes) {
  World& world = ctx.world;
  const Thing placed = as_placed(world, member);
  if (is_left_out(ctx.stage, placed.category)) return true;
  // One that has yet to explode is left to do so.
  if (const Thing* old = thing_of_member(world, member); old != nullptr && old->status != Status::Fused)
    remove_thing(world, old->id);
  if (world.thing_count() >= ctx.stage.mission().limits.things) return false;
  Thing& thing = wake(world, add_thing(world, placed));
  thing.cause = ctx.events.add(event_about(world, EventType::Spawn, thing), causes);
  if (const std::pair old(std::exchange(world.members[member].thing, thing.id), member); old.first)
    ctx.scratch.replaced_members.insert(std::ranges::lower_bound(ctx.scratch.replaced_members, old), old);
  world.members[member].timer = 0;
  index_member(ctx, member);
  return true;
}

void recall_member(TickContext& ctx, int member, std::span<const EventId> causes) {
  World& world = ctx.world;
  const Thing placed = as_placed(world, member);
  Thing& thing = wake(world, world.members[member].thing);
  unload(world, thing);
  thing.status = placed.status;
  thing.transform = placed.transform;
  thing.picture = placed.picture;
  thing.set_position(placed.position());
  thing.set_velocity({});
  relink(world, thing);
  world.members[member].timer = 0;
  thing.cause = ctx.events.add(event_about(world, EventType::Recall, thing), causes);
}

// It hangs from the plane's middle, within the map.
void load(World& world, Thing& thing, int seat) {
  const Vector middle = world.centre_of(world.plane_of(seat));
  thing.set_position(
      {std::clamp(middle.x - world.half_size(thing).x, Fixed{}, world.stage->right_edge), middle.y});
  thing.set_velocity({});
  thing.status = Status::Carried;
  thing.seat = seat;
  relink(world, thing);
  world.seats[seat].cargo = thing.id;
}

void unload(World& world, Thing& thing) {
  if (thing.status != Status::Carried) return;
  world.seats[thing.seat].cargo = {};
  thing.seat = kNone;
  thing.status = Status::Dormant;
  relink(world, thing);
}

}  // namespace sortie::sim
