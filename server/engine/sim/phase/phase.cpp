#include "sim/phase/phase.h"

#include <algorithm>

#include "sim/damage/apply_harm.h"
#include "sim/scoring/points.h"
#include "sim/tick/numbering.h"
#include "sim/world/table.h"

namespace sortie::sim {
namespace {

// Calls `use(key, causes)` for each key in rising order, and empties the list.
void drain_by_key(TickContext& ctx, std::vector<KeyedCause>& list, auto&& use) {
  std::ranges::sort(list);
  std::vector<EventId>& causes = ctx.scratch.causes;
  for (auto entry = list.begin(); entry != list.end();) {
    const int key = entry->key;
    causes.clear();
    for (; entry != list.end() && entry->key == key; ++entry) causes.push_back(entry->event);
    use(key, std::span<const EventId>(causes));
  }
  list.clear();
}

void merge_with_pending(TickContext& ctx, const Harm& harm, EventId cause) {
  Scratch::Buffers& scratch = ctx.scratch;
  if (scratch.harm_of_slot.size() < ctx.world.things.size())
    scratch.harm_of_slot.resize(ctx.world.things.size(), kNone);
  int& index = scratch.harm_of_slot[harm.victim.slot()];
  if (index == kNone) {
    index = static_cast<int>(scratch.harms.size());
    scratch.harms.push_back({.victim = harm.victim});
  }
  if (!FAULT_POINT(merge_harm, ctx, scratch.harms[index], harm)) merge(scratch.harms[index], harm);
  scratch.harm_causes.push_back({index, cause});
}

// Victims take their harm in the order in which they were first hit.
void apply_merged_harms(TickContext& ctx) {
  Scratch::Buffers& scratch = ctx.scratch;
  drain_by_key(ctx, scratch.harm_causes, [&](int index, std::span<const EventId> causes) {
    scratch.harm_of_slot[scratch.harms[index].victim.slot()] = kNone;
    if (!FAULT_POINT(apply_harm, ctx, scratch.harms[index])) apply_harm(ctx, scratch.harms[index], causes);
  });
  scratch.harms.clear();
}

void break_wall(TickContext& ctx, int index, std::span<const EventId> tracers) {
  std::vector<int>& broken = ctx.world.broken_walls;
  broken.insert(std::ranges::lower_bound(broken, index), index);
  const Wall& wall = ctx.stage.mission().walls[index];
  ctx.events.add({.type = EventType::Breach,
                  .x = (wall.x1 + wall.x2) / 2,
                  .y = (wall.y1 + wall.y2) / 2,
                  .number = index},
                 tracers);
}

void commit_shared_effects(TickContext& ctx) {
  drain_by_key(ctx, ctx.scratch.breaches, [&](int wall, auto tracers) { break_wall(ctx, wall, tracers); });
  drain_by_key(ctx, ctx.scratch.bonus_kills, [&](int kind, auto kills) { award_bonus(ctx, kind, kills); });
}

// Debris and birds are reported by the event that made them.
void commit_spawn(TickContext& ctx, const Thing& spawn) {
  const ThingId id = add_thing(ctx.world, spawn);
  ctx.scratch.spawned.push_back(id.slot());
  if (spawn.category != Category::Debris && spawn.category != Category::Bird) {
    Event event = with_other(ctx.world, event_about(ctx.world, EventType::Spawn, ctx[id]), spawn.source);
    event.blame = spawn.blame;
    wake(ctx.world, id).cause = ctx.events.add(event, spawn.cause);
  }
}

// Cuts the list to fit, and puts it in the order in which to commit it. In turn, its tail is refused.
// Together a tail would depend on order, so all that `is_new` is refused, and then the rest unless it fits.
template <typename Entry>
void admit(TickContext& ctx, std::vector<Entry>& list, int room, LimitMet limit, auto&& is_new) {
  if (const std::size_t wanted = list.size(); std::ssize(list) > room) {
    if (!ctx.in_turn) std::erase_if(list, is_new);
    if (std::ssize(list) > room) list.resize(ctx.in_turn ? room : 0);
    report_limit(ctx, limit, wanted - list.size());
  }
  sort_if_together(ctx, std::span(list));
}

void commit_spawns(TickContext& ctx) {
  std::vector<Thing>& spawns = ctx.scratch.spawns;
  const int room = std::max(ctx.stage.mission().limits.things - ctx.world.thing_count(), 0);
  FAULT_POINT(commit_spawns, spawns);
  admit(ctx, spawns, room, LimitMet::Things, [](const Thing& /*spawn*/) { return true; });
  for (const Thing& spawn : spawns) commit_spawn(ctx, spawn);
  spawns.clear();
}

}  // namespace

bool goes_in_turn(const Stage& stage, Phase phase) {
  switch (phase) {
    case Phase::Moves:
      return stage.on(Switch::MovesInTurn);
    case Phase::Contacts:
      return stage.on(Switch::HitsInTurn);
    case Phase::Explosions:
      return stage.switches.blasts_in_turn();
    default:
      return stage.on(Switch::FireballsInTurn);
  }
}

void begin_phase(TickContext& ctx, Phase phase) {
  SORTIE_ASSERT(!ctx.phase_open, "a phase is left open");
  ctx.phase_open = true;
  ctx.in_turn = goes_in_turn(ctx.stage, phase);
  ctx.first_event = ctx.events.size();
  if (phase != Phase::Explosions) {
    ctx.first_drop = ctx.first_fire = ctx.first_kept = 0;
    return;
  }
  ctx.first_drop = ctx.scratch.drops.size();
  ctx.first_fire = ctx.scratch.fires.size();
  ctx.first_kept = ctx.scratch.kept.size();
}

void deliver(TickContext& ctx, const Harm& harm, EventId cause) {
  SORTIE_ASSERT(ctx.phase_open, "harm is delivered outside a phase");
  if (!ctx.in_turn) return merge_with_pending(ctx, harm, cause);
  apply_harm(ctx, harm, std::span(&cause, 1));
  end_turn(ctx);
}

// Kept out of the flattened moves, which saves 1% of a tick; see move_each.
[[gnu::noinline]] void commit_turn(TickContext& ctx) {
  commit_shared_effects(ctx);
  commit_spawns(ctx);
}

void end_phase(TickContext& ctx) {
  SORTIE_ASSERT(ctx.phase_open, "a phase ends that has not begun");
  ctx.phase_open = false;
  if (ctx.in_turn) {
    end_turn(ctx);
  } else if (ctx.events.size() > ctx.first_event || !ctx.scratch.harms.empty() ||
             !ctx.scratch.spawns.empty()) {
    apply_merged_harms(ctx);
    commit_shared_effects(ctx);
    number_events(ctx);
    commit_spawns(ctx);
  }
}

void commit_drops(TickContext& ctx) {
  if (ctx.scratch.drops.empty()) return;
  begin_phase(ctx, Phase::Contacts);
  ctx.scratch.spawns.swap(ctx.scratch.drops);
  end_phase(ctx);
}

void commit_explosions(TickContext& ctx) {
  std::vector<Explosion>& kept = ctx.scratch.kept;
  if (kept.empty() && ctx.scratch.due.empty()) return;
  begin_phase(ctx, Phase::Explosions);
  move_all(ctx.scratch.due, kept);
  admit(ctx, kept, ctx.stage.mission().limits.explosions, LimitMet::Explosions,
        [](const Explosion& explosion) { return !explosion.running; });
  move_all(kept, ctx.world.explosions);
  end_phase(ctx);
}

}  // namespace sortie::sim
