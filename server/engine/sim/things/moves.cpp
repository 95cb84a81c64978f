#include "sim/things/moves.h"

#include <algorithm>

#include "sim/phase/phase.h"
#include "sim/things/plane.h"
#include "sim/things/projectiles.h"
#include "sim/things/prop.h"
#include "sim/things/targets.h"
#include "sim/things/wildlife.h"
#include "sim/tick/order.h"
#include "sim/world/table.h"

namespace sortie::sim {
namespace {

// The move of something that is kept in the blockmap, and that may launch things.
template <MoveResult (&kMove)(TickContext&, Thing&)>
MoveResult move_linked(TickContext& ctx, Thing& thing) {
  const Vector position = thing.position();
  const int picture = thing.picture;
  const MoveResult result = kMove(ctx, thing);
  if (thing.picture != picture)
    relink(ctx.world, thing);
  else if (thing.position() != position)
    relink_moved(ctx.world, thing);
  return result;
}

MoveResult move_standing(TickContext& ctx, Thing& thing) {
  if (thing.category == Category::Prop) return move_prop(ctx, thing);
  return thing.category == Category::Target ? move_target(ctx, thing) : move_ox(ctx, thing);
}

// One that has not stirred since it slept is found among the sleepers, and has nothing to look for.
void move_sleep_candidate(TickContext& ctx, Thing& thing, std::uint32_t slot) {
  World& world = ctx.world;
  if (move_linked<move_standing>(ctx, thing) == MoveResult::Leaves) return remove_thing(world, thing.id);
  ctx.scratch.sleep_candidates.push_back(slot);
  const Box box = world.solid_box_of(thing);
  if (world.sleepers.has(slot, box, world.blockmap.cell_of(slot))) return;
  world.sleepers.remove(slot);
  ctx.scratch.bodies.push_back({box, slot});
}

// Also puts the thing in the lists that the search for contacts works from.
void move_thing(TickContext& ctx, Scratch::Buffers& scratch, std::uint32_t slot) {
  Thing& thing = ctx.world.things[slot];
  FAULT_POINT(move_thing, ctx, thing);
  const auto record = [&](MoveResult result, std::vector<Body>& bodies, auto&... lists) {
    if (result == MoveResult::Stays) [[likely]] {
      bodies.push_back({ctx.world.solid_box_of(thing), slot});
      (lists.push_back(slot), ...);
    } else {
      remove_thing(ctx.world, thing.id);
    }
  };
  if (thing.status == Status::Spent && thing.category != Category::Prop) [[unlikely]]
    return remove_thing(ctx.world, thing.id);
  switch (thing.category) {
    case Category::Shot:
      return record(move_shot(ctx, thing), scratch.bodies);
    case Category::Bomb:
      return record(move_bomb(ctx, thing), scratch.bodies, scratch.airborne);
    case Category::Missile:
      return record(move_missile(ctx, thing), scratch.bodies, scratch.airborne);
    case Category::Rocket:
      return record(move_rocket(ctx, thing), scratch.bodies, scratch.airborne);
    case Category::Flare:
      return record(move_flare(ctx, thing), scratch.bodies);
    case Category::Debris:
      return record(move_debris(ctx, thing), scratch.debris);
    case Category::Bird:
      return record(move_bird(ctx, thing), scratch.bodies);
    case Category::Flock:
      return record(move_flock(ctx, thing), scratch.bodies);
    case Category::Plane:
      record(move_linked<move_plane>(ctx, thing), scratch.bodies, scratch.airborne);
      break;
    case Category::Balloon:
      record(move_linked<move_balloon>(ctx, thing), scratch.bodies);
      break;
    case Category::Target:
    case Category::Ox:
    case Category::Prop:
      move_sleep_candidate(ctx, thing, slot);
      break;
    default:
      __builtin_unreachable();  // Saves a test for each thing; `restore` admits no other category.
  }
  // Only those last five launch anything.
  if (!scratch.spawns.empty()) end_turn(ctx);
}

// Most moves are so small that calling them would cost a tick 12%, so all is inlined here. The large
// functions that they reach are marked `noinline` where they are defined, or the loop runs out of registers.
[[gnu::flatten]] void move_each(TickContext& ctx, std::span<std::uint32_t> movers) {
  apply_schedule(ctx, ChoicePoint::Moves, movers,
                 [&](std::uint32_t slot) { return item_for(ctx.world, ctx.world.things[slot]); });
  Scratch::Buffers& scratch = ctx.scratch;
  for (const std::uint32_t slot : movers) move_thing(ctx, scratch, slot);
}

// A pass of its own, so that the moves of other missions do not pay for it.
void pull_weapons_down(TickContext& ctx) {
  for (const std::uint32_t slot : ctx.scratch.movers)
    if (Thing& thing = ctx.world.things[slot]; is_weapon(thing.category))
      apply_own_gravity(ctx.world.kind_of(thing), thing);
}

// In creation order, which starts with the planes.
void list_movers(TickContext& ctx) {
  World& world = ctx.world;
  if (!world.awake_in_order) sort_awake(world, ctx.scratch.misplaced);
  ctx.scratch.movers = world.awake;
}

}  // namespace

// The only moves that look at other things are those of guns, which look at planes. So once the planes have
// moved, nothing that a later move reads can change.
void move_things(TickContext& ctx) {
  Scratch::Buffers& scratch = ctx.scratch;
  list_movers(ctx);
  if (ctx.stage.has_gravity) pull_weapons_down(ctx);
  scratch.spawned.clear();
  scratch.bodies.clear();
  scratch.debris.clear();
  scratch.airborne.clear();
  scratch.sleep_candidates.clear();
  scratch.stopped_by_walls.clear();

  begin_phase(ctx, Phase::Moves);
  const std::span movers(scratch.movers);
  const std::size_t first_group = first_group_size(ctx, movers.size());
  move_each(ctx, movers.first(first_group));
  if (first_group < movers.size()) move_each(ctx, movers.subspan(first_group));
  end_phase(ctx);

  // What was launched makes its first move at once, and launches nothing itself.
  if (!scratch.spawned.empty()) {
    scratch.movers.swap(scratch.spawned);
    begin_phase(ctx, Phase::Moves);
    move_each(ctx, scratch.movers);
    end_phase(ctx);
  }
}

}  // namespace sortie::sim
