#include "sim/damage/apply_harm.h"

#include "sim/damage/explode.h"
#include "sim/scoring/ending.h"
#include "sim/damage/plane_harm.h"
#include "sim/scoring/points.h"
#include "sim/things/prop.h"
#include "sim/things/wildlife.h"
#include "sim/tick/numbering.h"
#include "sim/world/ground.h"
#include "sim/world/table.h"

namespace sortie::sim {
namespace {

constexpr int kDentPerShot = 10;
constexpr int kFastestThrow = 24;  // pixels a tick

using Causes = std::span<const EventId>;

void leave_traces(Step& step, const Thing& thing, const Harm& harm) {
  const StagedKind& kind = step.world.kind_of(thing);
  if (kind.popup) {
    Event popup = event_about(step.world, EventType::Popup, thing);
    popup.amount = kind.points;
    step.events.add(popup, thing.cause);
  }
  if (harm.burned) {
    Event shard = event_about(step.world, EventType::Shard, thing);
    shard.frame = thing.frame;
    step.events.add(shard, thing.cause);
  }
}

// What is common to the end of a target, balloon, ox, bird or prop.
void destroy(Step& step, Thing& thing, const Harm& harm, Causes causes, Status status) {
  thing.cause = report_kill(step, thing, harm.blame, causes);
  leave_traces(step, thing, harm);
  charge_for(step, thing, harm);
  retire(step.world, thing, status);
  if (step.world.kind_of(thing).bonus_counter != kNone)
    step.scratch.bonus_kills.push_back({thing.kind, thing.cause});
  if (status != Status::Fused) explode(step, thing, harm.blame, std::span(&thing.cause, 1));
  if (is_holding(thing.category)) note_holding_lost(step, thing.cause);
}

void land_on_landmark(Step& step, Thing& thing, const Harm& harm, Causes causes) {
  thing.dents = std::min(thing.dents + harm.shots * kDentPerShot, kMaxHealth);
  const bool worn_down = thing.dents > kDentPerShot * (step.stage.game().level + 1);
  if (lose_health(thing, harm.damage) || worn_down || harm.burned || harm.has(Result::Destroy))
    destroy(step, thing, harm, causes, thing.category == Category::Balloon ? Status::Spent : Status::Wreck);
}

Fixed thrown(Fixed speed, std::int64_t push) {
  constexpr std::int64_t kLimit = Fixed::of(kFastestThrow).raw;
  return push == 0 ? speed : Fixed{saturate(std::clamp(speed.raw + push, -kLimit, kLimit))};
}

// As in Doom, the step is taken in the very instant of the hit, and nothing obstructs it.
void rouse(Step& step, Thing& prop, bool steps_aside, Causes causes) {
  const StagedKind& kind = step.world.kind_of(prop);
  if (!can_act(kind) || (prop.status != Status::Dormant && !steps_aside)) return;
  prop.status = Status::Alert;
  if (steps_aside) {
    prop.set_position(prop.position() +
                      Vector{faces_left(prop) ? -kind.sidestep_x : kind.sidestep_x, kind.sidestep_y});
    relink(step.world, prop);
    // A blast that follows live links may now go through that chain again.
    step.blast_work_left -=
        step.stage.on(Switch::LiveLinks)
            ? step.world.blockmap.work_to_search(Box::around(pixel_of(step.world.centre_of(prop)), 0))
            : 0;
  }
  Event alert = event_about(step.world, EventType::Alert, prop);
  alert.amount = steps_aside ? 1 : 0;
  prop.cause = step.events.add(alert, causes);
}

void land_on_prop(Step& step, Thing& prop, Harm harm, Causes causes) {
  if (harm.has(Result::Block)) {
    prop.x -= prop.vx;
    turn_back(step.world, prop);
    relink(step.world, prop);
  }
  if (!harm.has(Result::Hurt)) {
    if (harm.alerted) rouse(step, prop, false, causes);
    return;
  }

  prop.set_velocity({thrown(prop.vx, harm.push_x), thrown(prop.vy, harm.push_y)});
  const bool dies = lose_health(prop, harm.damage) || harm.burned;
  std::vector<EventId> with_earlier_hit;
  if (!harm.blame.empty()) {
    prop.blame = harm.blame;
    prop.cause = leading_cause(step.events, causes);
  } else if (dies && !prop.blame.empty()) {
    // Something blameless has finished it off, so it is the work of its last attackers.
    harm.blame = prop.blame;
    with_earlier_hit.assign(causes.begin(), causes.end());
    with_earlier_hit.push_back(prop.cause);
    causes = with_earlier_hit;
  }
  if (dies) {
    prop.timer = step.world.kind_of(prop).fuse;
    destroy(step, prop, harm, causes, prop.timer > 0 ? Status::Fused : Status::Spent);
    return;
  }
  rouse(step, prop, !prop.hurt, causes);
  prop.hurt = true;
}

// It goes off where it was before its last move.
void burst_rocket(Step& step, Thing& rocket, Causes causes) {
  rocket.status = Status::Spent;
  Thing last_free = rocket;
  last_free.set_position(rocket.position() - rocket.velocity());
  explode(step, last_free, rocket.blame, causes);
}

void burst_bomb(Step& step, Thing& bomb, const Harm& harm, Causes causes) {
  bomb.status = Status::Spent;
  explode(step, bomb, bomb.blame, causes);
  if (harm.from_ground) dig_under(step, bomb, causes);
}

void stop_shot(Step& step, Thing& shot, Causes causes) {
  if (shot.timer > 0) explode(step, shot, shot.blame, causes);
  shot.status = Status::Spent;
  shot.timer = 0;
}

void scatter(Step& step, Thing& flock, SeatSet blame, Causes causes) {
  flock.status = Status::Spent;
  flock.cause = report_kill(step, flock, blame, causes);
  for (int bird = 0; bird < kBirdsInFlock; ++bird)
    step.scratch.spawns.push_back(make_bird(step.stage, flock, bird));
  explode(step, flock, blame, std::span(&flock.cause, 1));
}

}  // namespace

bool lose_health(Thing& thing, std::int64_t damage) {
  thing.health = saturate(std::max<std::int64_t>(thing.health - damage, -kMaxHealth));
  return thing.health <= 0;
}

EventId report_kill(Step& step, const Thing& thing, SeatSet blame, std::span<const EventId> causes) {
  Event kill = event_about(step.world, EventType::Kill, thing);
  kill.blame = blame;
  return step.events.add(kill, causes);
}

void dig_under(Step& step, const Thing& thing, std::span<const EventId> causes) {
  Event crater = event_about(step.world, EventType::Crater, thing);
  crater.x = thing.x.whole() + (step.world.picture_of(thing).width - kCraterColumns) / 2;
  crater.amount = kCraterColumns;
  dig_crater(step.world, crater.x);
  step.events.add(crater, causes);
}

void land(Step& step, const Harm& harm, std::span<const EventId> causes) {
  Thing& victim = wake(step.world, harm.victim);
  switch (victim.category) {
    case Category::Plane:
      return land_on_plane(step, victim, harm, causes);
    case Category::Shot:
      return stop_shot(step, victim, causes);
    case Category::Bomb:
    case Category::Missile:
      return burst_bomb(step, victim, harm, causes);
    case Category::Rocket:
      return burst_rocket(step, victim, causes);
    case Category::Flare:
      victim.timer = 1;
      return;
    case Category::Target:
    case Category::Balloon:
    case Category::Ox:
      return land_on_landmark(step, victim, harm, causes);
    case Category::Bird:
      if (harm.has(Result::Strike)) return destroy(step, victim, harm, causes, Status::Spent);
      victim.status = Status::Startled;
      return;
    case Category::Flock:
      return scatter(step, victim, harm.blame, causes);
    case Category::Prop:
      return land_on_prop(step, victim, harm, causes);
    case Category::Debris:
      return;
  }
}

}  // namespace sortie::sim
