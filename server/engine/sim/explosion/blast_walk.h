// The inner loop of a blast: going through the things around it, and working out what each takes.
#pragma once

#include "sim/core/square_gap.h"
#include "sim/tick/order.h"

namespace sortie::sim {

// Gives a cell's chain the schedule's order, since a walk that follows live links reads nothing else.
void order_chain(TickContext& ctx, const BlastWalk& walk, int cell);

// The damage that a blast with any options does to any thing, or kNone if it passes the thing over.
int blast_damage(const World& world, const Blast& blast, const Thing& thing);

// Goes on with the walk, calling `visit(slot)` until that returns false. Returns whether the walk is over.
[[gnu::always_inline]] inline bool walk_things(TickContext& ctx, BlastWalk& walk, auto&& visit) {
  const Blockmap& blockmap = ctx.world.blockmap;
  if (!ctx.stage.on(Switch::LiveLinks)) {
    const std::vector<ThingId>& victims = ctx.scratch.victims;
    while (walk.next_victim < victims.size())
      if (!visit(victims[walk.next_victim++].slot())) return false;
    return true;
  }

  // A successor is read only once the visit before it is over, wherever that has left the thing.
  const bool scheduled = schedule_is_active(ctx);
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
      if (scheduled) [[unlikely]]
        order_chain(ctx, walk, cell);
      if (!visit_from(blockmap.front(cell))) return false;
    }
  }
  return true;
}

// The same, calling `hit(thing, damage)` for each thing that `blast` hurts. `blast` need not be the walk's
// own: see Switch::SharedBlastState.
bool walk_blast(TickContext& ctx, BlastWalk& walk, const Blast& blast, auto&& hit) {
  const World& world = ctx.world;
  const Blockmap& blockmap = world.blockmap;
  const SquareGap gap_to(blast.centre);
  const int reach = blast.reach;

  // No shape reaches further than the square, so most things are dealt with without a look at their row.
  const auto visit = [&](std::uint32_t slot) {
    if (FAULT_POINT(visit_victim, ctx, blast, world.things[slot])) return true;
    const Blockmap::Shape& shape = blockmap.shape(slot);
    if (gap_to(shape.centre, shape.radius) >= reach) return true;
    const Thing& thing = world.things[slot];
    const int damage = blast_damage(world, blast, thing);
    return damage == kNone || hit(thing, damage);
  };

  return walk_things(ctx, walk, visit);
}

}  // namespace sortie::sim
