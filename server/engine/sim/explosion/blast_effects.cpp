#include "sim/explosion/blast_effects.h"

#include <algorithm>

#include "sim/explosion/victims.h"
#include "sim/phase/phase.h"
#include "sim/world/sight.h"

namespace sortie::sim {
namespace {

void splash(TickContext& ctx, const Blast& blast) {
  const Pixel centre = pixel_of(blast.centre);
  const int surface = ctx.world.ground_at(centre.x);
  const std::vector<Pool>& pools = ctx.stage.mission().pools;
  const auto pool = std::ranges::find_if(
      pools, [&](const Pool& each) { return each.left <= centre.x && centre.x <= each.right; });
  if (pool != pools.end() && centre.y - surface <= blast.reach) {
    ctx.events.add({.type = EventType::Splash,
                    .x = centre.x,
                    .y = surface,
                    .explosion = blast.type,
                    .number = static_cast<int>(pool->surface)},
                   blast.event);
  }
}

// Raw distance along a level or upright ray to a wall that it runs into.
std::int64_t distance_to(const Wall& wall, Vector from, int angle) {
  const std::int64_t dx = wall.x2 - wall.x1;
  const std::int64_t dy = wall.y2 - wall.y1;
  const std::int64_t across = dx * (std::int64_t{from.y.raw} - Fixed::of(wall.y1).raw) -
                              dy * (std::int64_t{from.x.raw} - Fixed::of(wall.x1).raw);
  return magnitude(across / (sine(angle) == 0 ? dy : dx));
}

// A ray stops at the first wall. If several are equally near, it reaches them all.
void send_tracer(TickContext& ctx, const Blast& blast, int angle) {
  const std::vector<Wall>& walls = ctx.stage.mission().walls;
  const Vector end = blast.centre + polar(blast.reach, angle);
  const auto for_each_in_the_way = [&](auto&& visit) {
    ctx.stage.walls.for_each_near(box_around(blast.centre, end), [&](int wall) {
      if (runs_into(walls[wall], blast.centre, end) && wall_stands(ctx.world, wall))
        visit(wall, distance_to(walls[wall], blast.centre, angle));
    });
  };
  std::int64_t nearest = Fixed::of(blast.reach).raw;
  for_each_in_the_way([&](int /*wall*/, std::int64_t distance) { nearest = std::min(nearest, distance); });

  const Pixel centre = pixel_of(blast.centre);
  const EventId tracer = ctx.events.add({.type = EventType::Tracer,
                                         .x = centre.x,
                                         .y = centre.y,
                                         .explosion = blast.type,
                                         .amount = static_cast<int>(nearest >> Fixed::kFractionBits),
                                         .number = angle},
                                        blast.event);
  for_each_in_the_way([&](int wall, std::int64_t distance) {
    if (walls[wall].breakable && distance == nearest) ctx.scratch.breaches.push_back({wall, tracer});
  });
}

void alert_props(TickContext& ctx, const Blast& blast, int noise) {
  const Box noise_area = Box::around(pixel_of(blast.centre), noise);
  std::vector<ThingId>& listeners = ctx.scratch.victims;
  const std::size_t first = listeners.size();
  list_victims(ctx, noise_area, {.type = blast.type, .kind = blast.kind, .thing = blast.thing});
  for (std::size_t index = first; index < listeners.size(); ++index) {
    const Thing& prop = ctx[listeners[index]];
    if (FAULT_POINT(visit_victim, ctx, blast, prop)) continue;
    if (prop.status == Status::Dormant && can_act(ctx.world.kind_of(prop)) &&
        noise_area.contains(pixel_of(ctx.world.centre_of(prop)))) {
      deliver(ctx, {.victim = prop.id, .alerted = true}, blast.event);
    }
  }
  listeners.resize(first);
}

}  // namespace

void run_blast_effects(TickContext& ctx, const Blast& blast) {
  const BlastOptions& options = ctx.stage.explosions[blast.type].blast;
  if (options.terrain_hit) splash(ctx, blast);
  if (options.tracers) {
    for (const int angle : {kRight, kUp, kLeft, kDown}) send_tracer(ctx, blast, angle);
    end_turn(ctx);
  }
  if (options.noise > 0 && !blast.blame.empty()) alert_props(ctx, blast, options.noise);
}

}  // namespace sortie::sim
