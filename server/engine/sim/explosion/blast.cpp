#include "sim/explosion/blast.h"

#include "sim/damage/explode.h"
#include "sim/explosion/blast_effects.h"
#include "sim/explosion/blast_walk.h"
#include "sim/explosion/victims.h"
#include "sim/rules/kill_table.h"
#include "sim/tick/order.h"
#include "sim/world/sight.h"
#include "sim/world/table.h"

namespace sortie::sim {
namespace {

// Raw speed for each point of damage to one unit of mass.
constexpr std::int64_t kThrust = 819'200;

int scaled(int value, const Explosion& explosion) {
  return std::max(value * explosion.scale_percent / 100, 1);
}

int reach_of(const BlastOptions& options, const Explosion& explosion) {
  return std::min(scaled(options.reach > 0 ? options.reach : options.power, explosion), kMaxReach);
}

Box search_area(const Stage& stage, const Blast& blast) {
  const Fixed reach = Fixed::of(blast.reach) + (stage.on(Switch::NoMargin) ? Fixed{} : stage.largest_radius);
  const Vector& centre = blast.centre;
  return {(centre.x - reach).whole(), (centre.y - reach).whole(), (centre.x + reach).whole(),
          (centre.y + reach).whole()};
}

std::int64_t span_of(Shape shape, Vector offset) {
  const auto dx = magnitude<std::int64_t>(offset.x.raw);
  const auto dy = magnitude<std::int64_t>(offset.y.raw);
  if (shape == Shape::Square) return std::max(dx, dy);
  return shape == Shape::Diamond ? dx + dy : length(dx, dy);
}

// Straight away from the blast, or upwards from its very centre.
void add_push(Harm& harm, Vector away, int mass) {
  constexpr std::int64_t kHardest = Fixed::of(kMaxSpeed).raw;
  const std::int64_t thrust = std::min(harm.damage * kThrust / mass, kHardest);
  const std::int64_t distance = length(away.x.raw, away.y.raw);
  harm.push_x = distance == 0 ? 0 : thrust * away.x.raw / distance;
  harm.push_y = distance == 0 ? thrust : thrust * away.y.raw / distance;
}

void hit_with_blast(TickContext& ctx, const Blast& blast, const Thing& thing, int damage) {
  Harm harm = explosion_harm(thing, damage, blast.blame);
  if (const int mass = ctx.world.kind_of(thing).mass; thing.category == Category::Prop && mass > 0)
    add_push(harm, ctx.world.centre_of(thing) - blast.centre, mass);
  deal_damage(ctx, thing, harm, blast.type, blast.source, blast.event);
}

}  // namespace

void order_chain(TickContext& ctx, const BlastWalk& walk, int cell) {
  // Relinking a chain that an outer blast is walking would cause hits that no real order gives.
  if (walk.inner) return;
  const Blast& blast = walk.blast;
  World& world = ctx.world;
  std::vector<ThingId> chain;
  for (std::uint32_t slot = world.blockmap.front(cell); slot != 0; slot = world.blockmap.successor(slot))
    chain.push_back(world.things[slot].id);
  if (order_victims(ctx, chain, blast.type, blast.thing, blast.kind))
    std::for_each(chain.rbegin(), chain.rend(), [&](ThingId id) { relink(world, wake(world, id)); });
}

int narrowed_gap(const World& world, const Blast& blast, const Thing& thing) {
  const BlastOptions& options = world.stage->explosions[blast.type].blast;
  const Vector offset = world.centre_of(thing) - blast.centre;
  const bool out_of_band = options.altitude_band > 0 && magnitude(offset.y.whole()) > options.altitude_band;
  if (out_of_band || (options.spares_source && thing.id == blast.source)) return kMaxReach;
  return static_cast<int>((span_of(options.shape, offset) - world.radius_of(thing).raw) >>
                          Fixed::kFractionBits);
}

Box blast_area(const Stage& stage, const Explosion& explosion) {
  const BlastOptions& options = stage.explosions[explosion.type].blast;
  return Box::around(pixel_of(explosion.origin()), std::max(reach_of(options, explosion), options.noise));
}

std::int64_t blast_work(const World& world, const Explosion& explosion) {
  const Stage& stage = *world.stage;
  const int lift = (above_ground(world, explosion.origin()).y - explosion.y).whole();
  return work_to_hit(world,
                     blast_area(stage, explosion).moved({0, lift}).grown(stage.largest_radius.whole() + 2));
}

BlastWalk start_blast(TickContext& ctx, Explosion& explosion, bool inner) {
  const BlastOptions& options = ctx.stage.explosions[explosion.type].blast;
  Blast blast{.type = explosion.type,
              .centre = above_ground(ctx.world, explosion.origin()),
              .power = scaled(options.power, explosion),
              .reach = reach_of(options, explosion),
              .thing = explosion.thing,
              .kind = explosion.kind,
              .source = explosion.source,
              .blame = explosion.blame};
  report_explosion(ctx, explosion, blast.centre, blast.reach);
  blast.event = explosion.cause;

  const Box area = search_area(ctx.stage, blast);
  const Box cells = ctx.world.blockmap.cells_under(area);
  const std::size_t first_victim = ctx.scratch.victims.size();
  if (!ctx.stage.on(Switch::LiveLinks)) list_victims(ctx, area, explosion);
  return {.blast = blast,
          .inner = inner,
          .cells = cells,
          .next_cell = {cells.left, cells.bottom},
          .first_victim = first_victim,
          .next_victim = first_victim};
}

bool continue_blast(TickContext& ctx, BlastWalk& walk, const Blast& blast) {
  const auto hit = [&](const Thing& thing, int damage) {
    hit_with_blast(ctx, blast, thing, damage);
    return ctx.scratch.due.empty() && ctx.blast_work_left >= 0;
  };
  return ctx.blast_work_left < 0 || walk_blast(ctx, walk, blast, hit);
}

void finish_blast(TickContext& ctx, const BlastWalk& walk) {
  ctx.scratch.victims.resize(walk.first_victim);
  run_blast_effects(ctx, walk.blast);
  if (walk.inner) {
    const Pixel centre = pixel_of(walk.blast.centre);
    ctx.events.add({.type = EventType::Resume, .x = centre.x, .y = centre.y, .explosion = walk.blast.type},
                   walk.blast.event);
  }
}

void run_blast(TickContext& ctx, Explosion& explosion) {
  BlastWalk walk = start_blast(ctx, explosion, false);
  walk_blast(ctx, walk, walk.blast, [&](const Thing& thing, int damage) {
    hit_with_blast(ctx, walk.blast, thing, damage);
    return true;
  });
  finish_blast(ctx, walk);
}

}  // namespace sortie::sim
