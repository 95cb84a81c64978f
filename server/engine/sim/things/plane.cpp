#include "sim/things/plane.h"

#include <algorithm>

#include "sim/damage/plane_harm.h"
#include "sim/flight/weapons.h"
#include "sim/scoring/ending.h"
#include "sim/world/ground.h"
#include "sim/world/table.h"

namespace sortie::sim {
namespace {

constexpr int kParkedHeight = 13;  // from the ground to the top of a parked plane
constexpr int kDrainedFuel = -5000;

void update_presence(TickContext& ctx, const Thing& plane, Seat& seat, Input bits) {
  if (pressed(bits, input::kLeave)) {
    seat.present = false;
    ctx.events.add(event_about(ctx.world, EventType::Leave, plane));
  }
  if (pressed(bits, input::kJoin)) {
    seat.present = true;
    ctx.events.add(event_about(ctx.world, EventType::Join, plane));
  }
}

void give_up(Thing& plane, Seat& seat) {
  seat.gave_up = true;
  seat.fuel = kDrainedFuel;
  if (seat.parked) come_to_rest(plane, seat);
}

// A pilot who has held the home key since before being shot down still lands, given a life to spare.
bool lands(const World& world, const Thing& plane, Seat& seat, Input bits) {
  seat.homing = pressed(bits, input::kHome) && (seat.homing || under_control(plane));
  return seat.homing && !seat.parked && !seat.gave_up && plane.status != Status::Crashed &&
         is_near_home(plane, seat, kLandingDistance) && has_planes_left(world, plane.seat);
}

void return_to_runway(TickContext& ctx, Thing& plane, EventType why) {
  park(ctx.world, plane);
  ctx.events.add(event_about(ctx.world, why, plane));
}

void eliminate(TickContext& ctx, Thing& plane) {
  plane.status = Status::Out;
  plane.set_velocity({});
  relink(ctx.world, plane);
  ctx.events.add(event_about(ctx.world, EventType::Out, plane), plane.cause);
}

// Returns whether the weapon was ready. Firing ends a plane's protection.
bool use_up(const Loadout& loadout, const Weapon& weapon, Seat& seat, int& store, int& delay) {
  if (store == 0 || delay > 0) return false;
  store -= loadout.endless ? 0 : 1;
  delay = weapon.delay;
  seat.protection = 0;
  return true;
}

void use_weapons(TickContext& ctx, const Thing& plane, Seat& seat, Input bits, const FiringPose& pose) {
  std::vector<Thing>& spawns = ctx.scratch.spawns;
  const Loadout& loadout = ctx.stage.loadouts[plane.seat];
  const bool missiles = ctx.stage.game().missiles;
  if (pressed(bits, input::kGun) && use_up(loadout, loadout.gun, seat, seat.rounds, seat.gun_delay)) {
    ++seat.shots_fired;
    spawns.push_back(make_gun_shot(ctx.stage, plane, pose));
  }
  if (pressed(bits, input::kBomb) && use_up(loadout, loadout.bomb, seat, seat.bombs, seat.bomb_delay))
    spawns.push_back(make_bomb(ctx.stage, plane, pose));
  if (pressed(bits, input::kMissile) && missiles &&
      use_up(loadout, loadout.missile, seat, seat.missiles, seat.missile_delay)) {
    spawns.push_back(make_missile(ctx.stage, plane, pose));
  }
  if (pressed(bits, input::kFlare) && missiles &&
      use_up(loadout, loadout.flare, seat, seat.flares, seat.flare_delay)) {
    spawns.push_back(make_flare(ctx.stage, plane, pose));
  }
}

void fly_and_fire(TickContext& ctx, Thing& plane, Seat& seat, Input bits, int pitch) {
  const FlightReport report = fly(ctx.stage, plane, seat, pitch, ctx.world.tick);
  constexpr Input kTriggers = input::kGun | input::kBomb | input::kMissile | input::kFlare;
  for (int turn = 0; pressed(bits, kTriggers) && turn < report.weapon_turns; ++turn)
    use_weapons(ctx, plane, seat, bits, report.poses[turn]);
  if (report.stalled) ctx.events.add(event_about(ctx.world, EventType::Stall, plane));
  if (report.out_of_fuel) lose_plane(ctx, plane, {}, {});
}

// Most of the time none is running.
void count_down(const Thing& plane, Seat& seat) {
  if ((seat.bomb_delay | seat.missile_delay | seat.gun_delay | seat.flare_delay | seat.protection |
       seat.shelter | seat.grace) == 0) {
    return;
  }
  for (int* timer :
       {&seat.bomb_delay, &seat.missile_delay, &seat.gun_delay, &seat.flare_delay, &seat.protection}) {
    *timer = std::max(*timer - 1, 0);
  }
  seat.shelter = std::max(seat.shelter - (seat.parked ? 0 : 1), 0);
  seat.grace = std::max(seat.grace - (is_alive(plane) ? 1 : 0), 0);
}

void resupply(const Loadout& loadout, Seat& seat, Tick tick) {
  const auto refill = [](int& store, const Weapon& weapon) {
    store = std::min(store + weapon.refill, weapon.count);
  };
  seat.fuel = std::min(seat.fuel + loadout.refuel, loadout.fuel);
  refill(seat.rounds, loadout.gun);
  if (tick % kRackRefillTicks != 0) return;
  refill(seat.bombs, loadout.bomb);
  refill(seat.missiles, loadout.missile);
  refill(seat.flares, loadout.flare);
}

}  // namespace

Pixel runway_position(const World& world, int seat) {
  const int x = world.stage->setup.berths[seat].x;
  return {x, highest_ground(world, x, x + kRunwayColumns - 1) + kParkedHeight};
}

void park(World& world, Thing& plane) {
  Seat& seat = world.seats[plane.seat];
  const Pixel home = runway_position(world, plane.seat);
  const bool faces_left = world.stage->runway_of(plane.seat).faces_left;
  plane.status = Status::Flying;
  plane.set_position(Vector::of(home.x, home.y));
  plane.set_velocity({});
  plane.angle = faces_left ? kLeft : kRight;
  plane.picture = world.kind_of(plane).picture(0, faces_left ? Transform::Flip : Transform::None);
  plane.timer = 0;
  plane.health = world.kind_of(plane).health;
  plane.cause = {};

  seat.home_x = home.x;
  seat.home_y = home.y;
  seat.roll = faces_left ? 1 : 0;
  seat.speed = seat.throttle = seat.bomb_delay = seat.missile_delay = seat.grace = 0;
  seat.gun_delay = seat.flare_delay = 0;
  seat.parked = true;
  seat.homing = false;
  seat.shelter = world.stage->setup.berths[plane.seat].shared ? kShelterTicks : 0;
}

void equip(World& world, int number) {
  const Loadout& loadout = world.stage->loadouts[number];
  Seat& seat = world.seats[number];
  seat.fuel = loadout.fuel;
  seat.rounds = loadout.gun.count;
  seat.bombs = loadout.bomb.count;
  seat.missiles = loadout.missile.count;
  seat.flares = loadout.flare.count;
  seat.protection = world.stage->game().protection;
}

bool may_return_to_runway(const Thing& plane, const Seat& seat) {
  return plane.status == Status::Crashed ? plane.timer <= 0
                                         : !seat.parked && is_near_home(plane, seat, kLandingDistance);
}

// Flattened by itself, which saves 2% of a tick; see move_each.
[[gnu::noinline, gnu::flatten]] MoveResult move_plane(TickContext& ctx, Thing& plane) {
  World& world = ctx.world;
  Seat& seat = world.seats[plane.seat];
  Input bits = plane.seat < std::ssize(ctx.inputs) ? ctx.inputs[plane.seat] : 0;
  if (pressed(bits, input::kLeave | input::kJoin)) [[unlikely]]
    update_presence(ctx, plane, seat, bits);
  if (plane.status == Status::Out) return MoveResult::Stays;

  int pitch = apply_controls(plane, seat, bits, world.tick);
  if (pressed(bits, input::kGiveUp) && is_alive(plane)) give_up(plane, seat);
  if (lands(world, plane, seat, bits)) {
    return_to_runway(ctx, plane, EventType::Landing);
    bits = pitch = 0;
  } else if (plane.status == Status::Crashed && plane.timer <= 0) {
    if (seat.gave_up || !has_planes_left(world, plane.seat)) {
      eliminate(ctx, plane);
      return MoveResult::Stays;
    }
    return_to_runway(ctx, plane, EventType::Spawn);
    equip(world, plane.seat);
    bits = 0;
  }

  fly_and_fire(ctx, plane, seat, bits, pitch);
  plane.picture = plane_picture(ctx.stage, plane, seat);
  advance_or_hit_wall(ctx, plane);
  count_down(plane, seat);
  if (seat.parked && plane.status == Status::Flying)
    resupply(ctx.stage.loadouts[plane.seat], seat, world.tick);
  if ((is_wounded(plane) || plane.status == Status::Falling) && world.tick % 2 == 0)
    ctx.events.add(event_about(world, EventType::Smoke, plane), plane.cause);
  return MoveResult::Stays;
}

}  // namespace sortie::sim
