#include "sim/collision/resolve.h"

#include "sim/damage/plane_harm.h"
#include "sim/phase/phase.h"
#include "sim/rules/kill_table.h"
#include "sim/scoring/points.h"
#include "sim/tick/order.h"

namespace sortie::sim {
namespace {

Event collision_event(const World& world, const Hit& hit, const Thing& victim, Result result) {
  Event event = with_other(world, event_about(world, EventType::Collision, victim), hit.cause);
  event.result = result;
  event.x = hit.point.x;
  event.y = hit.point.y;
  return event;
}

void resolve_obstacle(TickContext& ctx, const Hit& hit) {
  const Thing& victim = ctx[hit.victim];
  if (const Result result = judge_obstacle(ctx.world, victim); result != Result::None) {
    deliver(ctx, {.victim = victim.id, .results = Harm::bit(result), .from_ground = !hit.wall},
            ctx.events.add(collision_event(ctx.world, hit, victim, result), victim.cause));
  }
}

void resolve_pair(TickContext& ctx, const Hit& hit, Result result) {
  const Thing& victim = ctx[hit.victim];
  const Thing& cause = ctx[hit.cause];
  const Harm harm = harm_from(ctx.world, victim, cause, result);
  if (result == Result::Shelter) {
    deliver(ctx, harm, {});  // Nothing to report: they pass through each other.
    return;
  }
  count_towards_accuracy(ctx.world, victim, cause, result);

  Event event = collision_event(ctx.world, hit, victim, result);
  event.blame = harm.blame;
  EventId reported = ctx.events.add(event, std::array{victim.cause, cause.cause});
  if (result == Result::Hurt) {
    event.type = EventType::Damage;
    event.result = Result::None;
    event.amount = static_cast<int>(harm.damage);
    reported = ctx.events.add(event, reported);
  }
  deliver(ctx, harm, reported);
}

}  // namespace

void resolve_contacts(TickContext& ctx) {
  const World& world = ctx.world;
  std::vector<Hit>& hits = ctx.scratch.hits;
  if (hits.empty()) return;
  apply_schedule(ctx, ChoicePoint::Contacts, std::span(hits), [&](const Hit& hit) {
    return hit.cause ? item_for(world, ctx[hit.victim], ctx[hit.cause]) : item_for(world, ctx[hit.victim]);
  });
  begin_phase(ctx, Phase::Contacts);
  for (const Hit& hit : hits) {
    if (FAULT_POINT(resolve_hit, ctx, hit)) continue;
    if (!hit.cause)
      resolve_obstacle(ctx, hit);
    else if (const Result result = judge(world, ctx[hit.victim], ctx[hit.cause]); result != Result::None)
      resolve_pair(ctx, hit, result);
  }
  end_phase(ctx);
  apply_deflections(ctx);
}

}  // namespace sortie::sim
