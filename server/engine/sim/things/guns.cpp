#include "sim/things/guns.h"

#include <optional>

#include "sim/flight/motion.h"
#include "sim/flight/weapons.h"
#include "sim/tick/order.h"
#include "sim/world/sight.h"

namespace sortie::sim {
namespace {

constexpr int kSightLimit = 125;  // pixels, on either axis
constexpr int kAimLimit = 100;
constexpr int kLeadTicks = 4;

// Sopwith's pixels were taller than wide.
int stretch(int dy) { return magnitude(dy) + magnitude(dy) / 2; }

int sight_radius(const Stage& stage) { return std::min(150, 60 + 15 * stage.game().level); }

Pixel offset_to(const Thing& gun, const Thing& plane) {
  return {plane.x.whole() - gun.x.whole(), plane.y.whole() - gun.y.whole()};
}

std::int64_t squared_distance(const Thing& gun, const Thing& plane) {
  const Pixel offset = offset_to(gun, plane);
  const std::int64_t down = gun.category == Category::Prop ? offset.y : stretch(offset.y);
  return std::int64_t{offset.x} * offset.x + down * down;
}

bool is_in_range(const World& world, const Thing& gun, const Thing& plane) {
  const std::int64_t squared = squared_distance(gun, plane);
  if (gun.category == Category::Prop) {
    const int range = world.kind_of(gun).range;
    return squared < range * range && can_see(world, world.centre_of(gun), world.centre_of(plane));
  }
  const Pixel offset = offset_to(gun, plane);
  const int radius = sight_radius(*world.stage);
  return magnitude(offset.x) < kSightLimit && stretch(offset.y) < kSightLimit && squared > 0 &&
         squared < radius * radius;
}

// Sopwith's guns lead by a fixed time, and guess the distance.
std::optional<Vector> aim_roughly(const Thing& gun, const Thing& plane, int speed) {
  const Pixel offset = offset_to(gun, plane);
  const int dx = offset.x + kLeadTicks * plane.vx.whole();
  const int dy = offset.y + kLeadTicks * plane.vy.whole();
  const int longer = std::max(magnitude(dx), stretch(dy));
  const int distance = (7 * longer + 4 * std::min(magnitude(dx), stretch(dy))) / 8;
  if (longer > kAimLimit || distance < 1 || (gun.category == Category::Balloon && offset.y >= 0))
    return std::nullopt;
  return Vector::of(dx * speed / distance, dy * speed / distance);
}

// A prop aims at the first place on the plane's course that its weapon can reach in time.
std::optional<Vector> aim_ahead(const World& world, const Thing& gun, const Thing& plane, int speed) {
  Vector offset = world.centre_of(plane) - world.centre_of(gun);
  const auto is_beyond = [](Pixel place, std::int64_t reach) {
    return std::int64_t{place.x} * place.x + std::int64_t{place.y} * place.y >= (reach + 1) * (reach + 1);
  };
  for (int ticks = 0; ticks < kBurnTicks && is_beyond(pixel_of(offset), std::int64_t{ticks} * speed); ++ticks)
    offset = offset + plane.velocity();
  const Pixel ahead = pixel_of(offset);
  const auto distance = static_cast<int>(length(ahead.x, ahead.y));
  if (distance < 1) return std::nullopt;
  return Vector{Fixed::ratio(ahead.x * speed, distance), Fixed::ratio(ahead.y * speed, distance)};
}

std::optional<Vector> aim(const World& world, const Thing& gun, const Thing& plane) {
  const int speed = world.stage->kinds[world.kind_of(gun).weapon_kind].launch_speed;
  return gun.category == Category::Prop ? aim_ahead(world, gun, plane, speed)
                                        : aim_roughly(gun, plane, speed);
}

std::span<const ThingId> planes_to_try(TickContext& ctx, const Thing& gun) {
  std::vector<ThingId>& enemies = ctx.scratch.enemies;
  enemies.clear();
  for (const Seat& seat : ctx.world.seats) {
    const Thing& plane = ctx.world.things[seat.plane.slot()];
    if (plane.side != gun.side && is_alive(plane) && ctx.stage.loadouts[plane.seat].ground_fire &&
        is_in_range(ctx.world, gun, plane)) {
      enemies.push_back(plane.id);
    }
  }
  apply_schedule(ctx, ChoicePoint::Victims, std::span(enemies),
                 [&](ThingId id) { return item_for(ctx.world, ctx[id], gun); });
  return std::span(enemies).first(ctx.stage.on(Switch::FirstEnemy) ? std::min<std::size_t>(enemies.size(), 1)
                                                                   : enemies.size());
}

}  // namespace

int gun_range(const Stage& stage) { return std::min(kSightLimit, sight_radius(stage)); }

// Kept out of the flattened moves, which saves 3% of a tick; see move_each.
[[gnu::noinline]] void try_to_fire(TickContext& ctx, const Thing& gun) {
  const int weapon = ctx.world.kind_of(gun).weapon_kind;
  if (weapon == kNone) return;
  // Between planes that are equally near the shot itself decides, never a seat's number.
  std::optional<std::pair<std::int64_t, Vector>> best;
  for (const ThingId plane : planes_to_try(ctx, gun)) {
    if (const std::optional<Vector> velocity = aim(ctx.world, gun, ctx[plane])) {
      const std::pair shot(squared_distance(gun, ctx[plane]), *velocity);
      if (!FAULT_POINT(pick_target, gun, ctx[plane], best)) best = std::min(best.value_or(shot), shot);
    }
  }
  if (best) {
    ctx.scratch.spawns.push_back(make_shot(ctx.stage, weapon, gun, best->second));
    ctx.scratch.spawns.back().cause = gun.cause;
  }
}

}  // namespace sortie::sim
