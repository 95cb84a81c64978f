#include "sim/things/sleep.h"

#include "sim/things/guns.h"
#include "sim/things/plane.h"
#include "sim/things/prop.h"
#include "sim/world/table.h"

namespace sortie::sim {
namespace {

void wake_guns_around(Step& step, Pixel lookout, int reach, int side) {
  const Box area = Box::around(lookout, reach);
  step.world.blockmap.for_each_under(area.grown(step.stage.largest_extent), [&](std::uint32_t slot) {
    const Thing& gun = step.world.things[slot];
    if (gun.category == Category::Target && gun.status == Status::Active && gun.side != side &&
        step.world.kind_of(gun).weapon_kind != kNone && area.contains(gun.corner())) {
      disturb(step, wake(step.world, gun.id).id);
    }
  });
}

bool may_sleep(const Step& step, const Thing& thing) {
  const std::uint32_t slot = thing.id.slot();
  const std::vector<std::uint64_t>& disturbed = step.scratch.disturbed;
  // Outside the blockmap nothing would find it again.
  return (slot >= disturbed.size() || disturbed[slot] != step.scratch.serial) &&
         is_at_rest(step.world, thing) && step.world.blockmap.cell_of(slot) != kNone;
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

void disturb(Step& step, ThingId id) {
  std::vector<std::uint64_t>& disturbed = step.scratch.disturbed;
  if (id.slot() >= disturbed.size()) disturbed.resize(step.world.things.size());
  disturbed[id.slot()] = step.scratch.serial;
}

void wake_guns(Step& step) {
  if (!step.stage.targets_fire()) return;
  const int range = gun_range(step.stage);
  for (int number = 0; number < step.stage.seats(); ++number) {
    const Thing& plane = step.world.plane_of(number);
    const Seat& seat = step.world.seats[number];
    const int fastest = std::max({magnitude(plane.vx.whole()), magnitude(plane.vy.whole()),
                                  magnitude(seat.speed), step.stage.speeds.min});
    if (is_alive(plane)) wake_guns_around(step, plane.corner(), range + fastest + 2, plane.side);
    if (may_return_to_runway(plane, seat))
      wake_guns_around(step, runway_position(step.world, number), range + step.stage.speeds.min, plane.side);
  }
}

void lull_things_at_rest(Step& step) {
  World& world = step.world;
  bool any = false;
  for (const std::uint32_t slot : step.scratch.resters) {
    if (Thing& row = world.things[slot]; may_sleep(step, row)) {
      put_to_sleep(world, row);
      any = true;
    }
  }
  if (any) std::erase_if(world.awake, [&](std::uint32_t slot) { return world.things[slot].asleep; });
}

}  // namespace sortie::sim
