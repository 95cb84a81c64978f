#include "sim/damage/explode.h"

#include <algorithm>

#include "sim/core/random.h"
#include "sim/damage/debris.h"
#include "sim/tick/numbering.h"
#include "sim/world/table.h"

namespace sortie::sim {
namespace {

Explosion explosion_of(const World& world, const Thing& thing, SeatSet blame, EventId cause) {
  const Vector centre = world.centre_of(thing);
  return {.x = centre.x,
          .y = centre.y,
          .faces_left = thing.vx == Fixed{} ? faces_left(thing) : thing.vx < Fixed{},
          .kind = thing.kind,
          .width = world.picture_of(thing).width,
          .height = world.picture_of(thing).height,
          .drift_x = floor_div(thing.vx.whole(), 4),
          .drift_y = floor_div(thing.vy.whole(), 4),
          .piloted = under_control(thing),
          .side = thing.side,
          .blame = blame,
          .thing = thing.id,
          .source = thing.source ? thing.source : thing.id,
          .cause = cause};
}

// It stands where the thing's bottom-left corner was.
void leave_drop(TickContext& ctx, const Thing& thing, int kind, EventId cause) {
  Thing drop = make_thing(ctx.stage, kind, thing.position(), thing.side);
  drop.y += Fixed::of(ctx.world.picture_of(drop).height - ctx.world.picture_of(thing).height);
  Event event = event_about(ctx.world, EventType::Drop, thing);
  event.other_kind = kind;
  drop.cause = ctx.events.add(event, cause);
  ctx.events.add(event_about(ctx.world, EventType::Sparkle, thing), drop.cause);
  ctx.scratch.drops.push_back(drop);
}

void set_off(TickContext& ctx, const Thing& thing, SeatSet blame, EventId cause, bool debris_at_once) {
  const StagedKind& kind = ctx.world.kind_of(thing);
  for (const int type : kind.explosion_types) {
    Explosion explosion = explosion_of(ctx.world, thing, blame, cause);
    explosion.type = type;
    explosion.delay = ctx.stage.explosions[type].delay;
    if (explosion.delay > 0)
      ctx.scratch.kept.push_back(explosion);
    else if (debris_at_once && ctx.stage.explosions[type].style == Style::Debris)
      scatter_debris(ctx, explosion);
    else
      ctx.scratch.due.push_back(explosion);
  }
  if (kind.dropped_kind != kNone) leave_drop(ctx, thing, kind.dropped_kind, cause);
}

}  // namespace

void explode(TickContext& ctx, const Thing& thing, SeatSet blame, std::span<const EventId> causes) {
  set_off(ctx, thing, blame, primary_cause(ctx.events, causes), true);
}

// Kept out of the flattened moves, which saves 1% of a tick; see move_each.
[[gnu::noinline]] void explode_after_moves(TickContext& ctx, const Thing& thing) {
  set_off(ctx, thing, thing.blame, thing.cause, false);
}

void report_explosion(TickContext& ctx, Explosion& explosion, Vector origin, int amount) {
  const Event event{.type = EventType::Explosion,
                    .x = origin.x.whole(),
                    .y = origin.y.whole(),
                    .thing = explosion.thing,
                    .kind = explosion.kind,
                    .explosion = explosion.type,
                    .amount = amount,
                    .number = explosion.slot,
                    .seed = explosion.seed,
                    .blame = explosion.blame};
  explosion.cause = ctx.events.add(with_other(ctx.world, event, explosion.source), explosion.cause);
}

void start_layout(TickContext& ctx, Explosion& explosion, int amount) {
  explosion.seed = static_cast<std::uint32_t>(
      random_bits(ctx.stage.setup.seed, {ctx.world.tick, explosion.type, explosion.x.raw, explosion.y.raw}));
  FAULT_POINT(seed_layout, ctx, explosion);
  explosion.running = true;
  report_explosion(ctx, explosion, explosion.origin(), amount);
}

}  // namespace sortie::sim
