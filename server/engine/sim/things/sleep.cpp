#include "sim/things/sleep.h"

#include "sim/things/guns.h"
#include "sim/things/plane.h"
#include "sim/things/prop.h"
#include "sim/world/table.h"

namespace sortie::sim {
namespace {

void wake_guns_around(TickContext& ctx, Pixel plane, int reach, int side) {
  const Box area = Box::around(plane, reach);
  ctx.world.blockmap.for_each_under(area.grown(ctx.stage.largest_extent), [&](std::uint32_t slot) {
    const Thing& gun = ctx.world.things[slot];
    if (gun.category == Category::Target && gun.status == Status::Active && gun.side != side &&
        ctx.world.kind_of(gun).weapon_kind != kNone && area.contains(gun.corner())) {
      keep_awake(ctx, wake(ctx.world, gun.id).id);
    }
  });
}

bool may_sleep(const TickContext& ctx, const Thing& thing) {
  const std::uint32_t slot = thing.id.slot();
  const std::vector<std::uint64_t>& kept_awake = ctx.scratch.kept_awake;
  // Outside the blockmap nothing would find it again.
  return (slot >= kept_awake.size() || kept_awake[slot] != ctx.scratch.serial) &&
         is_at_rest(ctx.world, thing) && ctx.world.blockmap.cell_of(slot) != kNone;
}

}  // namespace

bool is_at_rest(const World& world, const Thing& thing) {
  switch (thing.category) {
    case Category::Target:
      return thing.dents == 0;
    case Category::Ox:
      return true;
    case Category::Prop:
      return prop_is_at_rest(world, thing);
    default:
      return false;
  }
}

void wake_guns(TickContext& ctx) {
  if (!ctx.stage.targets_fire() || FAULT_POINT(wake_guns, ctx)) return;
  const int range = gun_range(ctx.stage);
  const int slowest = ctx.stage.speeds.min;
  for (int number = 0, seats = ctx.stage.seats(); number < seats; ++number) {
    const Seat& seat = ctx.world.seats[number];
    const Thing& plane = ctx.world.plane_of(number);
    const ColumnFilter guns = ctx.world.enemy_guns[number];
    if (is_alive(plane)) {
      const int fastest = std::max(
          {magnitude(plane.vx.whole()), magnitude(plane.vy.whole()), magnitude(seat.speed), slowest});
      if (const int reach = range + fastest + 2; guns.may_have_any(plane.x.whole(), reach))
        wake_guns_around(ctx, plane.corner(), reach, plane.side);
    }
    if (may_return_to_runway(plane, seat) &&
        guns.may_have_any(ctx.stage.setup.berths[number].x, range + slowest)) {
      wake_guns_around(ctx, runway_position(ctx.world, number), range + slowest, plane.side);
    }
  }
}

void sleep_things_at_rest(TickContext& ctx) {
  World& world = ctx.world;
  bool any = false;
  for (const std::uint32_t slot : ctx.scratch.sleep_candidates) {
    if (Thing& row = world.things[slot]; may_sleep(ctx, row)) {
      put_to_sleep(world, row);
      any = true;
    }
  }
  if (any) std::erase_if(world.awake, [&](std::uint32_t slot) { return world.things[slot].asleep; });
}

}  // namespace sortie::sim
