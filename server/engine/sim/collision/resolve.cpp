#include "sim/collision/resolve.h"

#include "sim/rules/kill_table.h"
#include "sim/scoring/points.h"
#include "sim/tick/order.h"
#include "sim/phase/phase.h"
#include "sim/world/table.h"

namespace sortie::sim {
namespace {

// A prop may remember who hurt it, but they are not to blame for what flies into it.
SeatSet blame_for(const Thing& cause) { return cause.category == Category::Prop ? SeatSet{} : cause.blame; }

void add_ram(const World& world, const Thing& victim, const Thing& cause, Harm& harm) {
  const Vector away = world.centre_of(victim) - world.centre_of(cause);
  harm.rams = 1;
  harm.ram_velocity = {floor_div(victim.vx.whole() + cause.vx.whole(), 2),
                       floor_div(victim.vy.whole() + cause.vy.whole(), 2)};
  harm.ram_away = {sign(away.x.raw), sign(away.y.raw)};
}

Harm harm_from(const World& world, const Thing& victim, const Thing& cause, Result result) {
  Harm harm{.victim = victim.id, .results = Harm::bit(result)};
  harm.light_hits = result == Result::Light ? 1 : 0;
  harm.shots = result == Result::Dent ? 1 : 0;
  harm.damage = result == Result::Hurt ? world.kind_of(cause).damage : 0;
  if (result == Result::Heavy && cause.category == Category::Plane) add_ram(world, victim, cause, harm);
  if ((is_injury(result) || result == Result::Scatter) &&
      (!is_animal(victim.category) || is_careless(world, cause))) {
    harm.blame = blame_for(cause);
    harm.careless = true;
    harm.rammers = cause.category == Category::Plane ? cause.blame : SeatSet{};
  }
  return harm;
}

void count_towards_accuracy(World& world, const Thing& victim, const Thing& cause, Result result) {
  if (cause.category == Category::Shot && cause.seat != kNone && !cause.hurt && is_injury(result) &&
      is_fair_game(*world.stage, cause.seat, victim)) {
    wake(world, cause.id).hurt = true;
    ++world.seats[cause.seat].shots_hit;
  }
}

Event collision_event(const World& world, const Hit& hit, const Thing& victim, Result result) {
  Event event = with_other(world, event_about(world, EventType::Collision, victim), hit.cause);
  event.result = result;
  event.x = hit.point.x;
  event.y = hit.point.y;
  return event;
}

void resolve_obstacle(Step& step, const Hit& hit) {
  const Thing& victim = step[hit.victim];
  if (const Result result = judge_obstacle(step.world, victim); result != Result::None) {
    deliver(step, {.victim = victim.id, .results = Harm::bit(result), .from_ground = !hit.wall},
            step.events.add(collision_event(step.world, hit, victim, result), victim.cause));
  }
}

void resolve_pair(Step& step, const Hit& hit) {
  const Thing& victim = step[hit.victim];
  const Thing& cause = step[hit.cause];
  const Result result = judge(step.world, victim, cause);
  if (result == Result::None) return;
  const Harm harm = harm_from(step.world, victim, cause, result);
  if (result == Result::Shelter) {
    deliver(step, harm, {});  // Nothing to report: they pass through each other.
    return;
  }
  count_towards_accuracy(step.world, victim, cause, result);
  if (step.in_turn && victim.category == Category::Rocket) wake(step.world, victim.id).struck = cause.id;

  Event event = collision_event(step.world, hit, victim, result);
  event.blame = harm.blame;
  EventId reported = step.events.add(event, std::array{victim.cause, cause.cause});
  if (result == Result::Hurt) {
    event.type = EventType::Damage;
    event.result = Result::None;
    event.amount = static_cast<int>(harm.damage);
    reported = step.events.add(event, reported);
  }
  deliver(step, harm, reported);
}

// Even a plane that has crashed meanwhile takes its deflection, and its wreck slides.
void apply_deflections(Step& step) {
  for (const auto& [id, velocity] : step.scratch.deflections) {
    Thing& plane = wake(step.world, id);
    plane.set_velocity({plane.vx.with_whole(velocity.x), plane.vy.with_whole(velocity.y)});
  }
  step.scratch.deflections.clear();
}

}  // namespace

void resolve_contacts(Step& step) {
  const World& world = step.world;
  std::vector<Hit>& hits = step.scratch.hits;
  if (hits.empty()) return;
  apply_schedule(step, ChoicePoint::Contacts, std::span(hits), [&](const Hit& hit) {
    return hit.cause ? item_for(world, step[hit.victim], step[hit.cause]) : item_for(world, step[hit.victim]);
  });
  begin_phase(step, step.stage.on(Switch::HitsInTurn));
  for (const Hit& hit : hits)
    if (hit.cause)
      resolve_pair(step, hit);
    else
      resolve_obstacle(step, hit);
  end_phase(step);
  apply_deflections(step);
}

}  // namespace sortie::sim
