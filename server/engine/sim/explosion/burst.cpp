#include "sim/explosion/burst.h"

#include <algorithm>

#include "sim/damage/explode.h"
#include "sim/explosion/burst_layout.h"
#include "sim/explosion/victims.h"
#include "sim/rules/kill_table.h"
#include "sim/world/sight.h"

namespace sortie::sim {
namespace {

Pixel centre_of_burst(const BurstOptions& options, const Explosion& burst) {
  return burst_centre(options, {pixel_of(burst.origin()), burst.faces_left, burst.seed});
}

void hurt_newly_reached(TickContext& ctx, Explosion& burst, int extent) {
  const World& world = ctx.world;
  const BurstOptions& options = ctx.stage.explosions[burst.type].burst;
  const Pixel centre = centre_of_burst(options, burst);
  const Vector eye = above_ground(world, Vector::of(centre.x, centre.y));

  std::vector<ThingId>& victims = ctx.scratch.victims;
  const std::size_t first = victims.size();
  list_victims(ctx, burst_area(ctx.stage, burst).grown(ctx.stage.largest_extent), burst);
  for (std::size_t index = first; index < victims.size(); ++index) {
    const Thing& thing = ctx[victims[index]];
    const auto place = std::ranges::lower_bound(burst.reached, thing.id);
    if ((place != burst.reached.end() && *place == thing.id) ||
        !burst_reaches(options, centre, extent, world.box_of(thing))) {
      continue;
    }
    burst.reached.insert(place, thing.id);
    if (can_be_hurt(world, thing, burst.blame) &&
        (!options.occluded || can_see(world, world.centre_of(thing), eye))) {
      deal_damage(ctx, thing, explosion_harm(thing, options.damage, burst.blame), burst.type, burst.source,
                  burst.cause);
    }
  }
  victims.resize(first);
}

}  // namespace

Box burst_area(const Stage& stage, const Explosion& burst) {
  const BurstOptions& options = stage.explosions[burst.type].burst;
  return Box::around(centre_of_burst(options, burst), (options.radius + 1) * options.cell);
}

std::int64_t burst_work(const World& world, const Explosion& burst) {
  return work_to_hit(world, burst_area(*world.stage, burst).grown(world.stage->largest_extent));
}

void grow_burst(TickContext& ctx, Explosion& burst) {
  const BurstOptions& options = ctx.stage.explosions[burst.type].burst;
  if (!burst.running) start_layout(ctx, burst, burst.faces_left ? -1 : 0);
  const int before = burst_extent_before(options, burst.age * kTickMilliseconds);
  const int elapsed = ++burst.age * kTickMilliseconds;
  if (const int extent = burst_extent_before(options, elapsed); options.damage > 0 && extent > before)
    hurt_newly_reached(ctx, burst, extent);
  if (elapsed < burst_milliseconds(options)) ctx.scratch.kept.push_back(std::move(burst));
}

}  // namespace sortie::sim
