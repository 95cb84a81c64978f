#include "sim/explosion/cascade.h"

#include "sim/damage/explode.h"
#include "sim/explosion/cascade_layout.h"

namespace sortie::sim {
namespace {

bool starts_a_level(const CascadeOptions& options, const Explosion& cascade) {
  return cascade.age % options.level_ticks == 0 && cascade.age / options.level_ticks < options.depth;
}

int lifetime(const CascadeOptions& options, const std::vector<Puff>& puffs) {
  std::int64_t ticks = 1;
  for (const Puff& puff : puffs) {
    const std::int64_t milliseconds = std::int64_t{options.frames} * puff.frame_milliseconds;
    ticks = std::max(
        ticks, puff_start_tick(options, puff) + (milliseconds + kTickMilliseconds - 1) / kTickMilliseconds);
  }
  return static_cast<int>(std::min<std::int64_t>(ticks, kMaxDelayTicks));
}

void start_puff(TickContext& ctx, const Explosion& cascade, const Puff& puff, int number) {
  const StagedExplosion& type = ctx.stage.explosions[cascade.type];
  const Vector at = cascade.origin() + Vector::of(puff.offset.x, puff.offset.y);
  const EventId event = ctx.events.add({.type = EventType::Puff,
                                        .x = at.x.whole(),
                                        .y = at.y.whole(),
                                        .explosion = cascade.type,
                                        .amount = puff_radius(type.cascade, puff),
                                        .number = number,
                                        .seed = cascade.seed,
                                        .blame = cascade.blame},
                                       cascade.cause);
  if (type.cascade_blast != kNone) {
    ctx.scratch.due.push_back({.type = type.cascade_blast,
                               .x = at.x,
                               .y = at.y,
                               .scale_percent = puff.scale_percent,
                               .side = cascade.side,
                               .blame = cascade.blame,
                               .source = cascade.source,
                               .cause = event});
  }
}

}  // namespace

std::int64_t cascade_work(const World& world, const Explosion& cascade) {
  const CascadeOptions& options = world.stage->explosions[cascade.type].cascade;
  constexpr int kRewriting = 2048;  // about what the longest word costs, however few puffs it draws
  const int layout = options.max_nodes + (options.layout == Layout::LSystem ? kRewriting : 0);
  return starts_a_level(options, cascade) ? layout : 1;
}

void spread_cascade(TickContext& ctx, Explosion& cascade) {
  const CascadeOptions& options = ctx.stage.explosions[cascade.type].cascade;
  if (!cascade.running) start_layout(ctx, cascade);
  if (starts_a_level(options, cascade)) {
    const std::vector<Puff> puffs = cascade_layout(options, cascade.seed);
    cascade.delay = lifetime(options, puffs);
    for (int number = 0; number < std::ssize(puffs); ++number)
      if (puff_start_tick(options, puffs[number]) == cascade.age)
        start_puff(ctx, cascade, puffs[number], number);
  }
  if (++cascade.age < cascade.delay) ctx.scratch.kept.push_back(std::move(cascade));
}

}  // namespace sortie::sim
