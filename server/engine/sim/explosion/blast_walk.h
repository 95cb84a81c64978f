// The inner loop of a blast: going through the things around it, and working out what each takes.
#pragma once

#include <algorithm>

#include "sim/core/square_gap.h"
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

// Goes on with the walk, calling `visit(slot)` until that returns false. Returns whether the walk is over.
[[gnu::always_inline]] inline bool walk_things(Step& step, BlastWalk& walk, auto&& visit) {
  const Blockmap& blockmap = step.world.blockmap;
  if (!step.stage.on(Switch::LiveLinks)) {
    const std::vector<ThingId>& victims = step.scratch.victims;
    while (walk.next_victim < victims.size())
      if (!visit(victims[walk.next_victim++].slot())) return false;
    return true;
  }

  // A successor is read only once the visit before it is over, wherever that has left the thing.
  const bool watched = order_is_watched(step);
  const Box cells = walk.cells;
  Pixel next = walk.next_cell;
  const auto visit_from = [&](std::uint32_t slot) __attribute__((always_inline)) {
    for (; slot != 0; slot = blockmap.successor(slot)) {
      if (!visit(slot)) [[unlikely]] {
        walk.last_slot = slot;
        walk.next_cell = next;
        return false;
      }
    }
    return true;
  };
  if (walk.last_slot != 0 && !visit_from(blockmap.successor(walk.last_slot))) return false;
  for (; next.y <= cells.top; next = {cells.left, next.y + 1}) {
    while (next.x <= cells.right) {
      const int cell = blockmap.cell(next.x++, next.y);
      if (watched) [[unlikely]]
        order_chain(step, walk.blast, cell);
      if (!visit_from(blockmap.front(cell))) return false;
    }
  }
  return true;
}

// The same, calling `hit(thing, damage)` for each thing that `blast` hurts. `blast` need not be the walk's
// own: see Switch::SharedBlastState.
bool walk_blast(Step& step, BlastWalk& walk, const Blast& blast, auto&& hit) {
  const World& world = step.world;
  const Blockmap& blockmap = world.blockmap;
  const BlastOptions& options = step.stage.explosions[blast.type].blast;

  const SquareGap gap_to(blast.centre);
  const bool plain = is_plain_blast(world, options) && blast.power == blast.reach && blast.centre.x.raw >= 0;
  const bool unhindered = plain && !options.sight;
  const int reach = blast.reach;

  // No shape reaches further than the square, so most things are dealt with without a look at their row.
  const auto visit = [&](std::uint32_t slot) {
    const Blockmap::Shape& shape = blockmap.shape(slot);
    const int gap = gap_to(shape.centre, shape.radius);
    if (gap >= reach) return true;
    const Thing& thing = world.things[slot];
    if (unhindered && shape.plain) [[likely]]
      return hit(thing, reach - std::max(gap, 0));
    if (plain && shape.plain)
      return !can_see(world, shape.centre, blast.centre) || hit(thing, reach - std::max(gap, 0));
    const int damage = blast_damage(world, blast, thing);
    return damage == kNone || hit(thing, damage);
  };

  return walk_things(step, walk, visit);
}

}  // namespace sortie::sim
