#include "pilot/tactics.h"

#include "pilot/gunnery.h"
#include "pilot/navigation.h"
#include "pilot/nearest.h"
#include "pilot/tasks.h"
#include "sim/flight/motion.h"

namespace sortie::pilot {
namespace {

// Pixels, unless they say otherwise.
constexpr int kFightingRange = 320;
constexpr int kDefendingRange = 900;
constexpr int kSelfDefenceRange = 160;
constexpr int kReserveTicks = 130;  // of fuel, to turn about and to go round again
constexpr int kTakeOffPercent = 25;

struct Enemies {
  Nearest airborne;
  Nearest intruder;
  Nearest parked;
};

bool is_over(const sim::Runway& territory, const sim::Thing& plane) {
  return plane.x.whole() >= territory.territory_left && plane.x.whole() <= territory.territory_right;
}

Enemies find_enemies(const PilotContext& me) {
  const sim::Runway& runway = me.stage.runway_of(me.number);
  Enemies enemies{Nearest(me), Nearest(me), Nearest(me)};
  for (const int seat : sim::SeatSet::first(me.stage.seats()) - me.stage.teammates[me.number]) {
    const sim::Thing& plane = me.world.plane_of(seat);
    if (!sim::is_alive(plane)) continue;
    if (me.world.seats[seat].parked) {
      enemies.parked.consider(plane);
      continue;
    }
    enemies.airborne.consider(plane);
    if (is_over(runway, plane)) enemies.intruder.consider(plane);
  }
  return enemies;
}

bool is_inattentive(const PilotContext& me) {
  return !me.seat.parked && !me.chance(RandomStream::Steering, me.traits.steering_percent);
}

Decision attack(const PilotContext& me, const sim::Thing& target) {
  // A wound halves the rate of turn, and one taken in a low dive leaves no room to pull out.
  constexpr int kLowestAttackHeight = 45;
  sim::Pixel aim = aiming_point(me, target);
  if (me.stage.game().wounded && target.velocity() != sim::Vector{})
    aim.y = std::max(aim.y, me.world.ground_at(aim.x) + kLowestAttackHeight);
  Course course = head_for(me, aim);
  course.holds_heading = sim::magnitude(aim.x - me.at.x) <= kApproachRange && is_inattentive(me);
  return {.course = course, .target = &target};
}

// A bomb carries far, so each run needs a long approach.
Decision bomb(const PilotContext& me, const sim::Thing& target) {
  constexpr int kRunUpTicks = 34;
  const bool plain = target.vx == sim::Fixed{} && is_objective(me.world, me.plane, target);
  return {.course = pass_over(me, me.centre_of(target).x, kRunUpTicks * working_speed(me)),
          .target = plain ? nullptr : &target,
          .bombing = true};
}

Decision go_home(const PilotContext& me, const Enemies& enemies) {
  return {.course = course_for_home(me), .target = enemies.airborne.thing()};
}

// What walks is strafed, and bombed if the chance comes. That means flying low and slow, so with enemy planes
// about it is done only if the game turns on it.
Decision destroy(const PilotContext& me, const sim::Thing& target, const Enemies& enemies, bool urgent) {
  constexpr int kBombingRoom = 90;  // between a target and the ceiling
  if (target.category == sim::Category::Balloon) return attack(me, target);
  const sim::StagedKind& kind = me.world.kind_of(target);
  const bool cannot_bomb =
      kind.floats || target.y.whole() > me.stage.mission().sky - kBombingRoom || me.loadout.bomb.count == 0;
  const bool unopposed = enemies.airborne.thing() == nullptr && enemies.parked.thing() == nullptr;
  if (cannot_bomb || (sim::walks(kind, target) && (urgent || unopposed)))
    return {.course = strafing_run(me, aiming_point(me, target)), .target = &target, .bombing = true};
  return me.seat.bombs > 0 ? bomb(me, target) : go_home(me, enemies);
}

// It shoots at whoever gets in the way, but does not turn for them.
Decision fly_to(const PilotContext& me, sim::Pixel place, const Enemies& enemies) {
  Course course = head_for(me, place);
  course.speed = course.speed * me.traits.haste_percent / 100;
  course.holds_heading = sim::magnitude(place.x - me.at.x) <= kApproachRange && is_inattentive(me);
  return {.course = course, .target = enemies.airborne.thing()};
}

Decision work_at(const PilotContext& me, const Task& task, const Enemies& enemies) {
  constexpr int kZoneSurroundings = 60;
  const sim::Thing* enemy = enemies.airborne.thing();
  const bool threatened = enemies.airborne.within(kSelfDefenceRange);
  switch (task.type) {
    case Task::Type::Deliver:
    case Task::Type::Reach:
      return fly_to(me, way_into(me, task.zone), enemies);
    case Task::Type::Hunt:
      return attack(me, *task.thing);
    case Task::Type::Hold:
      if (enemy != nullptr && task.zone.grown(kZoneSurroundings).contains(me.centre_of(*enemy)))
        return attack(me, *enemy);
      return fly_to(me, middle_of(me, task.zone), enemies);
    case Task::Type::Fetch:
      return threatened ? attack(me, *enemy) : fly_to(me, me.centre_of(*task.thing), enemies);
    case Task::Type::Destroy:
      return threatened ? attack(me, *enemy) : destroy(me, *task.thing, enemies, true);
    case Task::Type::Escort:
      break;
  }
  if (enemies.airborne.within(kFightingRange)) return attack(me, *enemy);
  return {.course = pass_over(me, me.centre_of(*task.thing).x, kSelfDefenceRange)};
}

// Fuel burns by the pixel, so flying home never makes this false again.
bool low_on_fuel(const PilotContext& me) {
  const int reserve = kReserveTicks * me.stage.speeds.max + me.stage.width / 8;
  return me.seat.fuel < sim::magnitude(me.at.x - me.seat.home_x) + std::min(reserve, me.loadout.fuel / 2);
}

bool ready_for_take_off(const PilotContext& me, const Enemies& enemies) {
  const sim::Seat& seat = me.seat;
  if (seat.throttle > 0) return true;
  const bool rearmed = seat.fuel == me.loadout.fuel && seat.rounds == me.loadout.gun.count &&
                       seat.bombs == me.loadout.bomb.count;
  const bool scrambles =
      enemies.airborne.within(kFightingRange) && seat.rounds >= me.loadout.gun.count / 8 && !low_on_fuel(me);
  return (rearmed || scrambles) && me.chance(RandomStream::TakeOff, kTakeOffPercent);
}

}  // namespace

bool is_objective(const sim::World& world, const sim::Thing& plane, const sim::Thing& thing) {
  if (!sim::is_alive(thing) || thing.side == plane.side) return false;
  if (thing.category == sim::Category::Prop) {
    const sim::StagedKind& kind = world.kind_of(thing);
    return kind.points > 0 && kind.shootable;
  }
  return sim::is_holding(thing.category) && thing.side != sim::kNeutral;
}

Decision decide(const PilotContext& me) {
  const Enemies enemies = find_enemies(me);
  if (me.seat.parked && !ready_for_take_off(me, enemies)) return {};
  if (!me.seat.parked && low_on_fuel(me)) return go_home(me, enemies);
  const std::optional<Task> task = choose_task(me);
  if (task && (task->type == Task::Type::Deliver || task->type == Task::Type::Reach))
    return work_at(me, *task, enemies);
  if (!me.seat.parked && me.seat.rounds == 0 && me.loadout.gun.count > 0) return go_home(me, enemies);
  if (sim::is_wounded(me.plane) && me.traits.lands_when_wounded &&
      !enemies.airborne.within(kSelfDefenceRange)) {
    return go_home(me, enemies);
  }
  if (task) return work_at(me, *task, enemies);
  if (enemies.airborne.within(kFightingRange)) return attack(me, *enemies.airborne.thing());
  if (enemies.intruder.within(kDefendingRange)) return attack(me, *enemies.intruder.thing());
  const auto earns_points = [&](const sim::Thing& thing) { return is_objective(me.world, me.plane, thing); };
  Allowance allowance(kSearchSteps);
  if (const sim::Thing* objective = nearest_thing(me, allowance, earns_points))
    return destroy(me, *objective, enemies, false);
  for (const Nearest* enemy : {&enemies.airborne, &enemies.parked})
    if (enemy->thing() != nullptr) return attack(me, *enemy->thing());
  return {.course = pass_over(me, me.seat.home_x, kFightingRange)};
}

Decision decide_as_guard(const PilotContext& me, int intruder_seat) {
  const sim::Runway& runway = me.stage.runway_of(me.number);
  const sim::Thing& intruder = me.world.plane_of(intruder_seat);
  if (sim::is_alive(intruder) && is_over(runway, intruder)) return attack(me, intruder);
  if (me.seat.parked) return {};
  return {.course = pass_over(me, me.seat.home_x, kApproachRange)};
}

}  // namespace sortie::pilot
