// The inner loop of a blast: going through the things around it, and working out what each takes.
#pragma once

#include <algorithm>

#include "sim/rules/kill_table.h"
#include "sim/tick/order.h"
#include "sim/world/sight.h"

namespace sortie::sim {

// Gives a cell's chain the schedule's order, since a walk that follows live links reads nothing else.
void order_chain(Step& step, const Blast& blast, int cell);

// The damage that a blast with any options does to any thing, or kNone if it passes the thing over.
int blast_damage(const World& world, const Blast& blast, const Thing& thing);

// Whether the blast's options and the game leave only distance and sight to decide what it does.
inline bool is_plain_blast(const World& world, const BlastOptions& options) {
  return options.shape == Shape::Square && options.altitude_band == 0 && !options.spares_source &&
         !options.plus_one && world.stage->game().friendly_fire && world.winners.empty();
}

// Raw. It is exact unless one is negative and the other huge, and then it is too small, never too large.
constexpr std::int32_t apart(Fixed a, Fixed b) {
  const auto difference = static_cast<std::uint32_t>(a.raw) - static_cast<std::uint32_t>(b.raw);
  return std::max(static_cast<std::int32_t>(difference), static_cast<std::int32_t>(0 - difference));
}

// Goes on with the walk, calling `visit(slot)` until that returns false. Returns whether the walk is over.
[[gnu::always_inline]] inline bool walk_things(Step& step, BlastWalk& walk, auto&& visit) {
  const Blockmap& blockmap = step.world.blockmap;
  if (!step.stage.on(Switch::LiveLinks)) {
    const std::vector<ThingId>& victims = step.scratch.victims;
    while (walk.next_victim < victims.size()) {
      if (!visit(victims[walk.next_victim++].slot())) {
        return false;
      }
    }
    return true;
  }

  // A successor is read only once the visit before it is over, wherever that has left the thing.
  const bool watched = order_is_watched(step);
  const Box cells = walk.cells;
  Pixel& next = walk.next_cell;
  for (std::uint32_t slot = walk.last_slot == 0 ? 0 : blockmap.successor(walk.last_slot);;) {
    for (; slot != 0; slot = blockmap.successor(slot)) {
      if (!visit(slot)) {
        walk.last_slot = slot;
        return false;
      }
    }
    if (next.y > cells.top || next.x > cells.right) {
      return true;
    }
    const int cell = blockmap.cell(next.x, next.y);
    if (watched) {
      order_chain(step, walk.blast, cell);
    }
    slot = blockmap.front(cell);
    next = next.x < cells.right ? Pixel{next.x + 1, next.y} : Pixel{cells.left, next.y + 1};
  }
}

// The same, calling `hit(thing, damage)` for each thing that `blast` hurts. `blast` need not be the walk's
// own: see Switch::SharedBlastState.
bool walk_blast(Step& step, BlastWalk& walk, const Blast& blast, auto&& hit) {
  const World& world = step.world;
  const Blockmap& blockmap = world.blockmap;
  const BlastOptions& options = step.stage.explosions[blast.type].blast;

  const Vector centre = blast.centre;
  const bool plain = is_plain_blast(world, options) && blast.power == blast.reach && centre.x.raw >= 0;
  const bool sight = options.sight;
  const int reach = blast.reach;

  // No shape reaches further than the square, so most things are dealt with without a look at their row.
  const auto visit = [&](std::uint32_t slot) {
    const Blockmap::Shape& shape = blockmap.shape(slot);
    const std::int32_t span = std::max(apart(shape.centre.x, centre.x), apart(shape.centre.y, centre.y));
    const int gap = wrapping_add(span, -shape.radius.raw) >> Fixed::kFractionBits;
    if (gap >= reach) {
      return true;
    }
    if (plain && shape.plain) [[likely]] {
      return (sight && !can_see(world, shape.centre, blast.centre)) ||
             hit(world.things[slot], reach - std::max(gap, 0));
    }
    const int damage = blast_damage(world, blast, world.things[slot]);
    return damage == kNone || hit(world.things[slot], damage);
  };

  return walk_things(step, walk, visit);
}

}  // namespace sortie::sim
