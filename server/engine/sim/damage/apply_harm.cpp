#include "sim/damage/apply_harm.h"

#include "sim/damage/explode.h"
#include "sim/damage/plane_harm.h"
#include "sim/flight/birds.h"
#include "sim/flight/motion.h"
#include "sim/scoring/ending.h"
#include "sim/scoring/points.h"
#include "sim/tick/numbering.h"
#include "sim/world/ground.h"
#include "sim/world/table.h"

namespace sortie::sim {
namespace {

constexpr int kDentPerShot = 10;
constexpr int kFastestThrow = 24;  // pixels a tick

using Causes = std::span<const EventId>;

void report_popup_and_shard(TickContext& ctx, const Thing& thing, const Harm& harm) {
  const StagedKind& kind = ctx.world.kind_of(thing);
  if (kind.popup) {
    Event popup = event_about(ctx.world, EventType::Popup, thing);
    popup.amount = kind.points;
    ctx.events.add(popup, thing.cause);
  }
  if (harm.burned) {
    Event shard = event_about(ctx.world, EventType::Shard, thing);
    shard.frame = thing.frame;
    ctx.events.add(shard, thing.cause);
  }
}

// What is common to the end of a target, balloon, ox, bird or prop.
void destroy(TickContext& ctx, Thing& thing, const Harm& harm, Causes causes, Status status) {
  thing.cause = report_kill(ctx, thing, harm.blame, causes);
  report_popup_and_shard(ctx, thing, harm);
  score_kill(ctx, thing, harm);
  mark_dead(ctx.world, thing, status);
  if (ctx.world.kind_of(thing).bonus_counter != kNone)
    ctx.scratch.bonus_kills.push_back({thing.kind, thing.cause});
  if (status != Status::Fused) explode(ctx, thing, harm.blame, std::span(&thing.cause, 1));
  if (is_holding(thing.category)) judge_instant_victory(ctx, thing.cause);
}

// Balloons too.
void harm_target_or_ox(TickContext& ctx, Thing& thing, const Harm& harm, Causes causes) {
  thing.dents = std::min(thing.dents + harm.shots * kDentPerShot, kMaxHealth);
  const bool worn_down = thing.dents > kDentPerShot * (ctx.stage.game().level + 1);
  if (lose_health(thing, harm.damage) || worn_down || harm.burned || harm.has(Result::Destroy))
    destroy(ctx, thing, harm, causes, thing.category == Category::Balloon ? Status::Spent : Status::Wreck);
}

Fixed thrown(Fixed speed, std::int64_t push) {
  constexpr std::int64_t kLimit = Fixed::of(kFastestThrow).raw;
  return push == 0 ? speed : Fixed{saturate(std::clamp(speed.raw + push, -kLimit, kLimit))};
}

// As in Doom, the step is taken in the very instant of the hit, and nothing obstructs it.
void alert_prop(TickContext& ctx, Thing& prop, bool steps_aside, Causes causes) {
  const StagedKind& kind = ctx.world.kind_of(prop);
  if (prop.status != Status::Dormant && !steps_aside) return;
  prop.status = Status::Alert;
  if (steps_aside) {
    prop.set_position(prop.position() +
                      Vector{faces_left(prop) ? -kind.sidestep_x : kind.sidestep_x, kind.sidestep_y});
    relink(ctx.world, prop);
    // A blast that follows live links may now go through that chain again.
    ctx.blast_work_left -=
        ctx.stage.on(Switch::LiveLinks)
            ? ctx.world.blockmap.work_to_search(Box::around(pixel_of(ctx.world.centre_of(prop)), 0))
            : 0;
  }
  Event alert = event_about(ctx.world, EventType::Alert, prop);
  alert.amount = steps_aside ? 1 : 0;
  prop.cause = ctx.events.add(alert, causes);
}

// If something blameless has finished it off, it is the work of its last attackers.
void destroy_prop(TickContext& ctx, Thing& prop, Harm harm, Causes causes) {
  std::vector<EventId> with_earlier_hit;
  if (harm.blame.empty() && !prop.blame.empty()) {
    harm.blame = prop.blame;
    with_earlier_hit.assign(causes.begin(), causes.end());
    with_earlier_hit.push_back(prop.cause);
    causes = with_earlier_hit;
  }
  prop.timer = ctx.world.kind_of(prop).fuse;
  destroy(ctx, prop, harm, causes, prop.timer > 0 ? Status::Fused : Status::Spent);
}

void harm_prop(TickContext& ctx, Thing& prop, const Harm& harm, Causes causes) {
  const StagedKind& kind = ctx.world.kind_of(prop);
  if (harm.has(Result::Block)) {
    prop.x -= prop.vx;
    turn_back(ctx.world, prop);
    relink(ctx.world, prop);
  }
  if (!harm.has(Result::Hurt)) {
    if (harm.alerted && can_act(kind)) alert_prop(ctx, prop, false, causes);
    return;
  }

  prop.set_velocity({thrown(prop.vx, harm.push_x), thrown(prop.vy, harm.push_y)});
  if (!harm.blame.empty()) {
    prop.blame = harm.blame;
    prop.cause = primary_cause(ctx.events, causes);
  }
  if (lose_health(prop, harm.damage) || harm.burned) return destroy_prop(ctx, prop, harm, causes);
  if (can_act(kind)) alert_prop(ctx, prop, !prop.hurt, causes);
  prop.hurt = true;
}

// It goes off where it was before its last move.
void burst_rocket(TickContext& ctx, Thing& rocket, const Harm& harm, Causes causes) {
  if (harm.struck) rocket.struck = harm.struck;
  rocket.status = Status::Spent;
  Thing last_free = rocket;
  last_free.set_position(rocket.position() - rocket.velocity());
  explode(ctx, last_free, rocket.blame, causes);
}

void burst_bomb(TickContext& ctx, Thing& bomb, const Harm& harm, Causes causes) {
  bomb.status = Status::Spent;
  explode(ctx, bomb, bomb.blame, causes);
  if (harm.from_ground) dig_under(ctx, bomb, causes);
}

void stop_shot(TickContext& ctx, Thing& shot, Causes causes) {
  if (shot.timer > 0) explode(ctx, shot, shot.blame, causes);
  shot.status = Status::Spent;
  shot.timer = 0;
}

void scatter(TickContext& ctx, Thing& flock, SeatSet blame, Causes causes) {
  flock.status = Status::Spent;
  flock.cause = report_kill(ctx, flock, blame, causes);
  for (int bird = 0; bird < kBirdsInFlock; ++bird)
    ctx.scratch.spawns.push_back(make_bird(ctx.stage, flock, bird));
  explode(ctx, flock, blame, std::span(&flock.cause, 1));
}

}  // namespace

bool lose_health(Thing& thing, std::int64_t damage) {
  thing.health = saturate(std::max<std::int64_t>(thing.health - damage, -kMaxHealth));
  return thing.health <= 0;
}

EventId report_kill(TickContext& ctx, const Thing& thing, SeatSet blame, std::span<const EventId> causes) {
  Event kill = event_about(ctx.world, EventType::Kill, thing);
  kill.blame = blame;
  FAULT_POINT(report_kill, ctx, kill, causes);
  return ctx.events.add(kill, causes);
}

void dig_under(TickContext& ctx, const Thing& thing, std::span<const EventId> causes) {
  Event crater = event_about(ctx.world, EventType::Crater, thing);
  crater.x = thing.x.whole() + (ctx.world.picture_of(thing).width - kCraterColumns) / 2;
  crater.amount = kCraterColumns;
  dig_crater(ctx.world, crater.x);
  ctx.events.add(crater, causes);
}

void apply_harm(TickContext& ctx, const Harm& harm, std::span<const EventId> causes) {
  Thing& victim = wake(ctx.world, harm.victim);
  switch (victim.category) {
    case Category::Plane:
      return harm_plane(ctx, victim, harm, causes);
    case Category::Shot:
      return stop_shot(ctx, victim, causes);
    case Category::Bomb:
    case Category::Missile:
      return burst_bomb(ctx, victim, harm, causes);
    case Category::Rocket:
      return burst_rocket(ctx, victim, harm, causes);
    case Category::Flare:
      victim.timer = 1;
      return;
    case Category::Target:
    case Category::Balloon:
    case Category::Ox:
      return harm_target_or_ox(ctx, victim, harm, causes);
    case Category::Bird:
      if (harm.has(Result::Strike)) return destroy(ctx, victim, harm, causes, Status::Spent);
      victim.status = Status::Startled;
      return;
    case Category::Flock:
      return scatter(ctx, victim, harm.blame, causes);
    case Category::Prop:
      return harm_prop(ctx, victim, harm, causes);
    case Category::Debris:
      return;
  }
}

}  // namespace sortie::sim
