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

// Goes on with the walk, calling `hit(thing, damage)` for each thing that `blast` hurts, until that returns
// false. Returns whether the walk is over. `blast` need not be the walk's own: see Switch::SharedBlastState.
bool walk_blast(Step& step, BlastWalk& walk, const Blast& blast, auto&& hit) {
  const World& world = step.world;
  const Blockmap& blockmap = world.blockmap;
  const BlastOptions& options = step.stage.explosions[blast.type].blast;
  const StagedKind* const kinds = step.stage.kinds.data();
  const bool plain = is_plain_blast(world, options) && blast.power == blast.reach;
  const bool sight = options.sight;
  const std::int64_t x = blast.centre.x.raw;
  const std::int64_t y = blast.centre.y.raw;
  const std::int64_t reach = Fixed::of(blast.reach).raw;

  // No shape reaches further than the square, so most things are passed over without a look at their row.
  const auto visit = [&](std::uint32_t slot) {
    const Blockmap::Shape& shape = blockmap.shape(slot);
    const std::int64_t gap =
        std::max(magnitude(shape.centre.x.raw - x), magnitude(shape.centre.y.raw - y)) - shape.radius.raw;
    if (gap >= reach) {
      return true;
    }
    const Thing& thing = world.things[slot];
    if (plain && kinds[thing.kind].takes_blasts_plainly) [[likely]] {
      const auto damage = static_cast<int>((reach - std::max<std::int64_t>(gap, 0) + Fixed::kOne - 1) >>
                                           Fixed::kFractionBits);
      return !is_alive(thing) || (sight && !can_see(world, shape.centre, blast.centre)) || hit(thing, damage);
    }
    const int damage = blast_damage(world, blast, thing);
    return damage == kNone || hit(thing, damage);
  };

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
  const Box& cells = walk.cells;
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

}  // namespace sortie::sim
