// The inner loop of a blast: going through the things around it, and working out what each takes.
#pragma once

#include "sim/rules/kill_table.h"
#include "sim/tick/order.h"
#include "sim/world/sight.h"

namespace sortie::sim {

// Gives a cell's chain the schedule's order, since a walk that follows live links reads nothing else.
void order_chain(TickContext& ctx, const BlastWalk& walk, int cell);

// The gap to a thing as the blast's shape measures it, or kMaxReach if the blast's options spare the thing.
int narrowed_gap(const World& world, const Blast& blast, const Thing& thing);

// What one blast does to each thing, with all that is the same for every thing worked out once.
class BlastRule {
 public:
  BlastRule(const World& world, const Blast& blast)
      : world_(world),
        blast_(blast),
        options_(world.stage->explosions[blast.type].blast),
        origin_(blast.centre),
        reach_(blast.reach),
        peak_(blast.reach * (blast.power + (options_.plus_one ? 1 : 0))),
        slope_(-blast.power),
        narrowed_(options_.shape != Shape::Square || options_.altitude_band > 0 || options_.spares_source) {}

  // Calls `hit(thing, damage)` and returns its answer if the blast hurts the thing, and otherwise true.
  bool apply(std::uint32_t slot, auto&& hit) const {
    // No shape reaches further than the square, so most things are dealt with without a look at their row.
    int gap = origin_.gap_to(world_.blockmap.square(slot));
    if (gap >= reach_) return true;
    const Thing& thing = world_.things[slot];
    if (narrowed_) [[unlikely]] {
      gap = narrowed_gap(world_, blast_, thing);
      if (gap >= reach_) return true;
    }
    const StagedKind& kind = world_.kind_of(thing);
    if (!can_be_hurt(world_, thing, blast_.blame) || (kind.blast_immune && !options_.ignores_immunity))
        [[unlikely]] {
      return true;
    }
    if (options_.sight && !can_see(world_, world_.centre_of(thing), blast_.centre)) return true;
    // The ranges of power and reach keep every product within 32 bits.
    const auto full = static_cast<unsigned>((peak_ + slope_ * std::max(gap, 0)) / reach_);
    return hit(thing, static_cast<int>(full * kind.blast_percent / 100));
  }

 private:
  const World& world_;
  const Blast& blast_;
  const BlastOptions& options_;
  Square::Origin origin_;
  int reach_;
  // The damage at the centre, and what each pixel adds to it, both times the reach.
  int peak_;
  int slope_;
  bool narrowed_;  // It spares some things that are within its square.
};

// Goes on with the walk, calling `visit(slot)` until that returns false. Returns whether the walk is over.
inline bool walk_things(TickContext& ctx, BlastWalk& walk, auto&& visit) {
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
  std::uint32_t slot = walk.last_slot == 0 ? 0 : blockmap.successor(walk.last_slot);
  for (Pixel next = walk.next_cell;; ++next.x) {
    for (; slot != 0; slot = blockmap.successor(slot)) [[likely]] {
      if (!visit(slot)) [[unlikely]] {
        walk.last_slot = slot;
        walk.next_cell = next;
        return false;
      }
    }
    if (next.x > cells.right) next = {cells.left, next.y + 1};
    if (next.y > cells.top || next.x > cells.right) return true;
    const int cell = blockmap.cell(next.x, next.y);
    if (scheduled) [[unlikely]]
      order_chain(ctx, walk, cell);
    slot = blockmap.front(cell);
  }
}

// The same, calling `hit(thing, damage)` for each thing that `blast` hurts. `blast` need not be the walk's
// own: see Switch::SharedBlastState.
bool walk_blast(TickContext& ctx, BlastWalk& walk, const Blast& blast, auto&& hit) {
  const BlastRule rule(ctx.world, blast);
  return walk_things(ctx, walk, [&](std::uint32_t slot) {
    return FAULT_POINT(visit_victim, ctx, blast, ctx.world.things[slot]) || rule.apply(slot, hit);
  });
}

}  // namespace sortie::sim
