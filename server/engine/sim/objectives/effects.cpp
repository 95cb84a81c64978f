#include "sim/objectives/effects.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/objectives/members.h"
#include "sim/phase/phase.h"
#include "sim/world/objectives.h"
#include "sim/world/table.h"

namespace sortie::sim {
namespace {

using Effects = std::span<const Effect>;

// Calls `use(effects, causes)` for each target of a verb.
void for_each_target(TickContext& ctx, Verb verb, auto&& use) {
  const Effects all = std::ranges::equal_range(ctx.scratch.effects, verb, {}, &Effect::verb);
  std::vector<EventId>& causes = ctx.scratch.effect_causes;
  for (auto first = all.begin(); first != all.end();) {
    auto last = first;
    for (causes.clear(); last != all.end() && last->target() == first->target(); ++last)
      if (causes.empty() || causes.back() != last->cause) causes.push_back(last->cause);
    use(Effects(first, last), causes);
    first = last;
  }
}

Thing* living_thing(World& world, ThingId id) {
  const Thing* thing = world.find(id);
  return thing != nullptr && is_alive(*thing) ? &wake(world, id) : nullptr;
}

void commit_counts(TickContext& ctx) {
  for_each_target(ctx, Verb::Count, [&](Effects effects, std::vector<EventId>& causes) {
    const StagedCounter& counter = ctx.stage.objectives.counters[effects[0].index];
    Tally& tally = ctx.world.tallies[counter.first_tally + effects[0].owner];
    std::int64_t value = tally.value;
    for (const Effect& effect : effects) value += effect.amount;
    tally.value = std::clamp(saturate(value), -kMaxCount, kMaxCount);
    causes.push_back(tally.cause);
    tally.cause = ctx.events.add({.type = EventType::Count,
                                  .amount = tally.value,
                                  .number = effects[0].index,
                                  .blame = seats_of_owner(ctx.stage, counter, effects[0].owner)},
                                 causes);
  });
}

// Nothing withstands one. Debris flies at once, and other explosions start on the next tick.
void commit_detonations(TickContext& ctx) {
  begin_phase(ctx, Phase::Contacts);
  for (const Effect& effect :
       std::ranges::equal_range(ctx.scratch.effects, Verb::Detonate, {}, &Effect::verb)) {
    if (Thing* thing = living_thing(ctx.world, effect.thing)) {
      unload(ctx.world, *thing);
      deliver(ctx, {.victim = thing->id, .results = Harm::bit(Result::Hurt), .damage = kMaxHealth},
              effect.cause);
    }
  }
  end_phase(ctx);
}

void commit_removals(TickContext& ctx) {
  for_each_target(ctx, Verb::Remove, [&](Effects effects, std::span<const EventId> causes) {
    Thing* thing = living_thing(ctx.world, effects[0].thing);
    if (thing == nullptr || thing->category == Category::Plane) return;
    unload(ctx.world, *thing);  // The event names no seat, and the hash counts the link that this makes.
    ctx.events.add(event_about(ctx.world, EventType::Remove, *thing), causes);
    remove_thing(ctx.world, thing->id);
  });
}

void commit_placings(TickContext& ctx) {
  for_each_target(ctx, Verb::Recall, [&](Effects effects, std::span<const EventId> causes) {
    const int member = effects[0].index;
    if (member != kNone && living_member(ctx.world, member) != nullptr) recall_member(ctx, member, causes);
  });
  std::size_t refused = 0;
  for_each_target(ctx, Verb::Spawn, [&](Effects effects, std::span<const EventId> causes) {
    const int member = effects[0].index;
    if (member != kNone && living_member(ctx.world, member) == nullptr && !spawn_member(ctx, member, causes))
      ++refused;
  });
  if (refused > 0) report_limit(ctx, LimitMet::Things, refused);
}

void commit_verdicts(TickContext& ctx) {
  Verdict& verdict = ctx.scratch.verdict;
  for (const Effect& effect : ctx.scratch.effects) {
    if (!ends_the_game(effect.verb)) continue;
    (effect.verb == Verb::Win ? verdict.winners : verdict.losers) |= effect.seats;
    verdict.won_by_nobody |= effect.verb == Verb::Win && effect.seats.empty();
    verdict.causes.push_back(effect.cause);
  }
}

}  // namespace

void commit_effects(TickContext& ctx) {
  std::ranges::sort(ctx.scratch.effects);
  commit_counts(ctx);
  commit_detonations(ctx);
  commit_removals(ctx);
  commit_placings(ctx);
  commit_verdicts(ctx);
  ctx.scratch.effects.clear();
}

}  // namespace sortie::sim
