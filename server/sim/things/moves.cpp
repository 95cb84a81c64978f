#include "sim/things/moves.h"

#include <algorithm>

#include "sim/things/holdings.h"
#include "sim/things/plane.h"
#include "sim/things/projectiles.h"
#include "sim/things/prop.h"
#include "sim/things/wildlife.h"
#include "sim/tick/order.h"
#include "sim/tick/phase.h"
#include "sim/world/table.h"

namespace sortie::sim {
namespace {

Fate move_by_category(Step& step, Thing& thing) {
  if (thing.status == Status::Spent && thing.category != Category::Prop) {
    return Fate::Leaves;
  }
  switch (thing.category) {
    case Category::Plane:
      return move_plane(step, thing);
    case Category::Shot:
      return move_shot(step, thing);
    case Category::Bomb:
      return move_bomb(step, thing);
    case Category::Missile:
      return move_missile(step, thing);
    case Category::Flare:
      return move_flare(step, thing);
    case Category::Debris:
      return move_debris(step, thing);
    case Category::Target:
      return move_target(step, thing);
    case Category::Balloon:
      return move_balloon(step, thing);
    case Category::Ox:
      return move_ox(step, thing);
    case Category::Bird:
      return move_bird(step, thing);
    case Category::Flock:
      return move_flock(step, thing);
    case Category::Prop:
      return move_prop(step, thing);
    case Category::Rocket:
      return move_rocket(step, thing);
  }
  return Fate::Stays;
}

void move_thing(Step& step, ThingId id) {
  Thing& thing = wake(step.world, id);
  const Vector position = thing.position();
  const int picture = thing.picture;
  if (move_by_category(step, thing) == Fate::Leaves) {
    remove_thing(step.world, id);
  } else if (in_blockmap(thing.category) && (thing.position() != position || thing.picture != picture)) {
    relink(step.world, thing);
  }
}

void move_each(Step& step, std::span<ThingId> movers) {
  apply_schedule(step, Point::Moves, movers, [&](ThingId id) { return item_for(step.world, step[id]); });
  for (const ThingId id : movers) {
    move_thing(step, id);
    end_turn(step);
  }
}

// In creation order, which starts with the planes.
void list_movers(Step& step) {
  World& world = step.world;
  const auto creation = [&](std::uint32_t slot) { return std::pair(world.things[slot].rank, slot); };
  if (!std::ranges::is_sorted(world.awake, {}, creation)) {
    std::ranges::sort(world.awake, {}, creation);
  }
  step.scratch.movers.clear();
  for (const std::uint32_t slot : world.awake) {
    if (world.things[slot].exists()) {
      step.scratch.movers.push_back(world.things[slot].id);
    }
  }
}

}  // namespace

// The only moves that look at other things are those of guns, which look at planes. So once the planes have
// moved, nothing that a later move reads can change.
void move_things(Step& step) {
  std::vector<ThingId>& movers = step.scratch.movers;
  const bool in_turn = step.stage.on(Switch::MovesInTurn);
  list_movers(step);
  step.scratch.newborn.clear();

  begin_phase(step, in_turn);
  const auto others = in_turn ? movers.begin() : std::ranges::find_if(movers, [&](ThingId id) {
    return step[id].category != Category::Plane;
  });
  move_each(step, {movers.begin(), others});
  move_each(step, {others, movers.end()});
  end_phase(step);

  // What was launched makes its first move at once, and launches nothing itself.
  movers.swap(step.scratch.newborn);
  begin_phase(step, in_turn);
  move_each(step, movers);
  end_phase(step);
}

}  // namespace sortie::sim
