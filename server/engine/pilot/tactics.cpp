#include "pilot/tactics.h"

#include <tuple>

#include "pilot/gunnery.h"
#include "pilot/predicted_plane.h"

namespace sortie::pilot {
namespace {

// Pixels, unless they say otherwise.
constexpr int kFightingRange = 320;
constexpr int kDefendingRange = 900;
constexpr int kSelfDefenceRange = 160;
constexpr int kApproachRange = 200;  // beyond it a pilot keeps to its cruising altitude
constexpr int kReserveTicks = 130;   // of fuel, to turn about and to go round again
constexpr int kCombatSpeed = 11;     // pixels a tick; any faster and a loop hardly fits under the ceiling
constexpr int kTakeOffPercent = 25;

// Keeps the nearest of the things that it is shown. Ties go by place, never by id or by order.
class Nearest {
 public:
  explicit Nearest(const PilotContext& me) : me_(me) {}

  void consider(const sim::Thing& thing) {
    const sim::Pixel there = me_.centre_of(thing);
    const int distance = sim::magnitude(there.x - me_.at.x) + sim::magnitude(there.y - me_.at.y);
    const Rank rank{distance, there.x, there.y, thing.vx.raw, thing.vy.raw, thing.kind};
    if (thing_ == nullptr || rank < rank_) {
      thing_ = &thing;
      rank_ = rank;
    }
  }

  [[nodiscard]] const sim::Thing* thing() const { return thing_; }
  [[nodiscard]] bool within(int range) const { return thing_ != nullptr && std::get<0>(rank_) <= range; }

 private:
  using Rank = std::tuple<int, int, int, int, int, int>;
  const PilotContext& me_;
  const sim::Thing* thing_ = nullptr;
  Rank rank_;
};

struct Enemies {
  Nearest airborne;
  Nearest intruder;
  Nearest parked;
};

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
    if (plane.x.whole() >= runway.territory_left && plane.x.whole() <= runway.territory_right)
      enemies.intruder.consider(plane);
  }
  return enemies;
}

// Looks outwards a column of cells at a time, so that the cost is that of the distance to the answer.
const sim::Thing* nearest_objective(const PilotContext& me) {
  constexpr int kCell = sim::Blockmap::kCellSize;
  Nearest objective(me);
  const auto search = [&](int x) {
    me.world.blockmap.for_each_under({x, 0, x, me.stage.mission().sky}, [&](std::uint32_t slot) {
      if (is_objective(me.world, me.plane, me.world.things[slot])) objective.consider(me.world.things[slot]);
    });
  };
  search(me.at.x);
  for (int reach = kCell; reach < me.stage.width + kCell && !objective.within(reach - kCell);
       reach += kCell) {
    search(me.at.x - reach);
    search(me.at.x + reach);
  }
  return objective.thing();
}

// Above the ground's guns and below the flocks. Each pilot has a lane of its own, and changes it now and
// then.
int cruising_altitude(const PilotContext& me) {
  constexpr int kHeadroom = 26;
  constexpr int kClearance = 110;
  constexpr int kLanes = 24;
  constexpr sim::Tick kLaneTicks = 64;
  int highest_obstacle = me.stage.highest_ground;
  for (const sim::Wall& wall : me.stage.mission().walls)
    highest_obstacle = std::max({highest_obstacle, wall.y1, wall.y2});
  return std::min(me.stage.mission().sky - kHeadroom, highest_obstacle + kClearance) -
         me.draw(RandomStream::Lane, kLanes, kLaneTicks);
}

int working_speed(const PilotContext& me) {
  return std::clamp(kCombatSpeed, me.stage.speeds.min, me.stage.speeds.max);
}

Course cruise(const PilotContext& me, int way) {
  const int ahead = 8 * working_speed(me);
  return {.goal = {me.at.x + way * ahead, cruising_altitude(me)}, .speed = working_speed(me)};
}

// Whether, from a little way ahead to the edge of the map, the ground is too high for a plane this fast to
// turn about under the ceiling.
bool faces_dead_end(const PilotContext& me) {
  constexpr int kWarningTicks = 9;
  constexpr int kStride = 16;
  constexpr int kMargin = 44;
  const int highest_usable = me.stage.mission().sky - 2 * turning_radius(working_speed(me)) - kMargin;
  const int start = std::clamp(me.at.x + me.facing() * kWarningTicks * me.seat.speed, 0, me.stage.width - 1);
  // Turning back is no help unless the ground is lower there.
  const int behind = me.world.ground_at(me.at.x - me.facing() * kWarningTicks * me.seat.speed);
  const int good_enough =
      std::max(highest_usable, std::min(behind, me.world.ground_at(me.at.x)) + kStride / 2);
  for (int x = start; x >= 0 && x < me.stage.width; x += me.facing() * kStride)
    if (me.world.ground_at(x) <= good_enough) return false;
  return true;
}

Course head_for(const PilotContext& me, sim::Pixel place) {
  const int dx = place.x - me.at.x;
  if (faces_dead_end(me)) return cruise(me, -me.facing());
  if (sim::magnitude(dx) > kApproachRange) return cruise(me, sim::sign(dx));
  return {.goal = place, .speed = working_speed(me)};
}

Decision attack(const PilotContext& me, const sim::Thing& target) {
  // A wound halves the rate of turn, and one taken in a low dive leaves no room to pull out.
  constexpr int kLowestAttackHeight = 45;
  sim::Pixel aim = aiming_point(me, target);
  if (me.stage.game().wounded && target.velocity() != sim::Vector{})
    aim.y = std::max(aim.y, me.world.ground_at(aim.x) + kLowestAttackHeight);
  Course course = head_for(me, aim);
  course.holds_heading = sim::magnitude(aim.x - me.at.x) <= kApproachRange && !me.seat.parked &&
                         !me.chance(RandomStream::Steering, me.traits.steering_percent);
  return {.course = course, .target = &target};
}

// Flies on until `column` is `run_up` pixels behind or the map ends, and then turns back.
Course pass_over(const PilotContext& me, int column, int run_up) {
  constexpr int kEdge = 40;
  const int passed_by = (me.at.x - column) * me.facing();
  const int to_edge = me.facing() > 0 ? me.stage.width - me.at.x : me.at.x;
  const bool turns_back = passed_by > run_up || to_edge < kEdge || faces_dead_end(me);
  return cruise(me, turns_back ? -me.facing() : me.facing());
}

// A bomb carries far, so each run needs a long approach.
Decision bomb(const PilotContext& me, const sim::Thing& target) {
  constexpr int kRunUpTicks = 34;
  return {.course = pass_over(me, me.centre_of(target).x, kRunUpTicks * working_speed(me)), .bombing = true};
}

// Fuel burns by the pixel, so flying home never makes this false again.
bool low_on_fuel(const PilotContext& me) {
  const int reserve = kReserveTicks * me.stage.speeds.max + me.stage.width / 8;
  return me.seat.fuel < sim::magnitude(me.at.x - me.seat.home_x) + std::min(reserve, sim::kFullFuel / 2);
}

bool ready_for_take_off(const PilotContext& me, const Enemies& enemies) {
  const sim::Seat& seat = me.seat;
  if (seat.throttle > 0) return true;
  const bool rearmed =
      seat.fuel == sim::kFullFuel && seat.rounds == sim::kFullRounds && seat.bombs == sim::kFullRack;
  const bool scrambles =
      enemies.airborne.within(kFightingRange) && seat.rounds >= sim::kFullRounds / 8 && !low_on_fuel(me);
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

Course course_for_home(const PilotContext& me) {
  constexpr int kApproachHeight = 10;  // above the parked plane, and well within the landing distance
  constexpr int kApproachTicks = 18;
  const sim::Vector home = sim::Vector::of(me.seat.home_x, me.seat.home_y + kApproachHeight);
  const sim::Pixel approach_point = sim::pixel_of(home + me.world.half_size(me.plane));
  const int ahead = (approach_point.x - me.at.x) * me.facing();
  const int approach = std::max(kApproachRange, kApproachTicks * me.stage.speeds.min);
  Course course = pass_over(me, approach_point.x, approach * 2 / 3);
  if (ahead > 0 && ahead <= approach) {
    // Staying above the straight line clears whatever stands round the runway.
    course.goal = {approach_point.x, approach_point.y + ahead / 4};
    course.speed = me.stage.speeds.min;
  }
  course.landing = true;
  return course;
}

Decision decide(const PilotContext& me) {
  const Enemies enemies = find_enemies(me);
  if (me.seat.parked && !ready_for_take_off(me, enemies)) return {};
  const Decision go_home{.course = course_for_home(me), .target = enemies.airborne.thing()};
  if (!me.seat.parked && (low_on_fuel(me) || me.seat.rounds == 0)) return go_home;
  if (sim::is_wounded(me.plane) && me.traits.lands_when_wounded &&
      !enemies.airborne.within(kSelfDefenceRange)) {
    return go_home;
  }
  if (enemies.airborne.within(kFightingRange)) return attack(me, *enemies.airborne.thing());
  if (enemies.intruder.within(kDefendingRange)) return attack(me, *enemies.intruder.thing());
  if (const sim::Thing* objective = nearest_objective(me)) {
    if (objective->category == sim::Category::Balloon) return attack(me, *objective);
    return me.seat.bombs > 0 ? bomb(me, *objective) : go_home;
  }
  for (const Nearest* enemy : {&enemies.airborne, &enemies.parked})
    if (enemy->thing() != nullptr) return attack(me, *enemy->thing());
  return {.course = pass_over(me, me.seat.home_x, kFightingRange)};
}

}  // namespace sortie::pilot
