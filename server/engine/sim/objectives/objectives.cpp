#include "sim/objectives/objectives.h"

#include <span>
#include <utility>

#include "sim/objectives/actions.h"
#include "sim/objectives/conditions.h"
#include "sim/objectives/effects.h"
#include "sim/objectives/members.h"
#include "sim/objectives/pickups.h"
#include "sim/phase/phase.h"
#include "sim/scoring/ending.h"
#include "sim/tick/order.h"
#include "sim/world/objectives.h"

namespace sortie::sim {
namespace {

Item item_for_firing(const World& world, const Firing& firing) {
  const Thing* subject = world.find(firing.subject);
  Item item = subject != nullptr ? item_for(world, *subject) : Item{};
  if (!firing.actors.empty()) {
    const Thing& plane = world.plane_of(*firing.actors.begin());
    item.other = plane.id;
    item.other_kind = plane.kind;
  }
  item.trigger = firing.trigger;
  return item;
}

void fire_together(TickContext& ctx, std::span<const Firing> firings) {
  begin_phase(ctx, Phase::Contacts);
  for (const Firing& firing : firings) fire(ctx, firing);
  end_phase(ctx);
  commit_effects(ctx);
}

// Each sees what those before it did, so the first to finish wins.
void fire_in_turn(TickContext& ctx, std::span<const Firing> firings) {
  for (Firing firing : firings) {
    const StagedTrigger& trigger = ctx.stage.objectives.triggers[firing.trigger];
    if (ctx.world.over() || !is_armed(ctx.world, firing.trigger) ||
        !counter_allows(ctx.world, trigger, firing.actors)) {
      continue;
    }
    firing.actors = eligible_seats(ctx.world, trigger, firing.actors);
    fire_together(ctx, std::span(&firing, 1));
    judge_verdict(ctx, ctx.scratch.verdict);
  }
}

// A round is judged whole before any of it fires, and fires whole or not at all.
void run_triggers(TickContext& ctx) {
  std::vector<Firing>& firings = ctx.scratch.firings;
  ctx.trigger_work_left = ctx.stage.mission().limits.trigger_work;
  int first_new_event = 0;
  for (int round = 0; !ctx.world.over(); ++round) {
    find_firings(ctx, round == 0, std::exchange(first_new_event, ctx.events.size()));
    for (const Firing& firing : firings) ctx.trigger_work_left -= work_to_fire(ctx.stage, firing);
    if (ctx.trigger_work_left < 0 || (round == kMaxTriggerRounds && !firings.empty())) {
      postpone_firings(ctx);
      return report_limit(ctx, LimitMet::TriggerWork, firings.size());
    }
    if (firings.empty()) return;
    apply_schedule(ctx, ChoicePoint::Triggers, std::span(firings),
                   [&](const Firing& firing) { return item_for_firing(ctx.world, firing); });
    algorithm_for(ctx.stage, Phase::Contacts, fire_in_turn, fire_together)(ctx, firings);
  }
}

}  // namespace

void run_objectives(TickContext& ctx) {
  Verdict& verdict = ctx.scratch.verdict;
  verdict.winners = verdict.losers = {};
  verdict.won_by_nobody = false;
  verdict.causes.clear();

  index_members(ctx);
  if (ctx.stage.objectives.has_pickups) run_pickups(ctx);
  run_triggers(ctx);
  judge_verdict(ctx, verdict);
}

}  // namespace sortie::sim
