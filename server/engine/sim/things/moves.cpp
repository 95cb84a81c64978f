#include "sim/things/moves.h"

#include <algorithm>

#include "sim/things/targets.h"
#include "sim/things/plane.h"
#include "sim/things/projectiles.h"
#include "sim/things/prop.h"
#include "sim/things/wildlife.h"
#include "sim/tick/order.h"
#include "sim/phase/phase.h"
#include "sim/world/table.h"

namespace sortie::sim {
namespace {

// The move of something that is kept in the blockmap, and that may launch things.
Fate move_linked(Step& step, Thing& thing, Fate (&move)(Step&, Thing&)) {
  const Vector position = thing.position();
  const int picture = thing.picture;
  const Fate fate = move(step, thing);
  if (thing.picture != picture)
    relink(step.world, thing);
  else if (thing.position() != position)
    relink_moved(step.world, thing);
  return fate;
}

// Also files the thing in the lists that the search for contacts works from.
void move_thing(Step& step, std::uint32_t slot) {
  Scratch::Buffers& scratch = step.scratch;
  Thing& thing = step.world.things[slot];
  const auto file = [&](Fate fate, std::vector<Body>& bodies, auto&... lists) {
    if (fate == Fate::Stays) {
      bodies.push_back({step.world.solid_box_of(thing), slot});
      (lists.push_back(slot), ...);
    } else {
      remove_thing(step.world, thing.id);
    }
  };
  if (thing.status == Status::Spent && thing.category != Category::Prop)
    return remove_thing(step.world, thing.id);
  switch (thing.category) {
    case Category::Shot:
      return file(move_shot(step, thing), scratch.bodies);
    case Category::Bomb:
      return file(move_bomb(step, thing), scratch.bodies, scratch.fliers);
    case Category::Missile:
      return file(move_missile(step, thing), scratch.bodies, scratch.fliers);
    case Category::Rocket:
      return file(move_rocket(step, thing), scratch.bodies, scratch.fliers);
    case Category::Flare:
      return file(move_flare(step, thing), scratch.bodies);
    case Category::Debris:
      return file(move_debris(step, thing), scratch.debris);
    case Category::Bird:
      return file(move_bird(step, thing), scratch.bodies);
    case Category::Flock:
      return file(move_flock(step, thing), scratch.bodies);
    case Category::Plane:
      file(move_linked(step, thing, move_plane), scratch.bodies, scratch.fliers);
      break;
    case Category::Balloon:
      file(move_linked(step, thing, move_balloon), scratch.bodies);
      break;
    case Category::Target:
      file(move_linked(step, thing, move_target), scratch.bodies, scratch.resters);
      break;
    case Category::Ox:
      file(move_linked(step, thing, move_ox), scratch.bodies, scratch.resters);
      break;
    case Category::Prop:
      file(move_linked(step, thing, move_prop), scratch.bodies, scratch.resters);
      break;
    default:
      __builtin_unreachable();  // Saves a test for each thing; `restore` admits no other category.
  }
  // Only those last five launch anything.
  if (!scratch.spawns.empty()) end_turn(step);
}

// Most moves are so small that calling them would add a third, so all is inlined here. What
// is large or seldom reached, such as a launch or a removal, is marked noinline where it is defined.
[[gnu::flatten]] void move_each(Step& step, std::span<std::uint32_t> movers) {
  apply_schedule(step, ChoicePoint::Moves, movers,
                 [&](std::uint32_t slot) { return item_for(step.world, step.world.things[slot]); });
  for (const std::uint32_t slot : movers) move_thing(step, slot);
}

// In creation order, which starts with the planes.
void list_movers(Step& step) {
  World& world = step.world;
  if (!world.awake_in_order) sort_awake(world);
  step.scratch.movers = world.awake;
}

}  // namespace

// The only moves that look at other things are those of guns, which look at planes. So once the planes have
// moved, nothing that a later move reads can change.
void move_things(Step& step) {
  Scratch::Buffers& scratch = step.scratch;
  const bool in_turn = step.stage.on(Switch::MovesInTurn);
  list_movers(step);
  scratch.newborn.clear();
  scratch.bodies.clear();
  scratch.debris.clear();
  scratch.fliers.clear();
  scratch.resters.clear();
  scratch.walled.clear();

  begin_phase(step, in_turn);
  const std::span movers(scratch.movers);
  const std::size_t first_wave = in_turn ? movers.size() : step.world.seats.size();
  move_each(step, movers.first(first_wave));
  if (!in_turn) move_each(step, movers.subspan(first_wave));
  end_phase(step);

  // What was launched makes its first move at once, and launches nothing itself.
  if (!scratch.newborn.empty()) {
    scratch.movers.swap(scratch.newborn);
    begin_phase(step, in_turn);
    move_each(step, scratch.movers);
    end_phase(step);
  }
}

}  // namespace sortie::sim
