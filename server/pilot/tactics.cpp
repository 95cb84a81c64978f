#include "pilot/tactics.h"

#include <tuple>

#include "pilot/gunnery.h"
#include "sim/world/ground.h"

namespace sortie::pilot {
namespace {

// Pixels, unless they say otherwise.
constexpr int kFightingRange = 320;
constexpr int kDefendingRange = 900;
constexpr int kSelfDefenceRange = 160;
constexpr int kApproachRange = 200;  // beyond it a pilot keeps to its cruising altitude
constexpr int kFuelReserve = 1500;
constexpr int kCombatSpeed = 11;  // pixels a tick; any faster and a loop hardly fits under the ceiling
constexpr int kTakeOffPercent = 25;

// Keeps the nearest of the things that it is shown. Ties go by place, never by id or by order.
class Nearest {
 public:
  explicit Nearest(const Situation& me) : me_(me) {}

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
  const Situation& me_;
  const sim::Thing* thing_ = nullptr;
  Rank rank_;
};

struct Enemies {
  Nearest airborne;
  Nearest intruder;
  Nearest parked;
};

Enemies find_enemies(const Situation& me) {
  const sim::Runway& runway = me.stage.runway_of(me.number);
  Enemies enemies{Nearest(me), Nearest(me), Nearest(me)};
  for (const int seat : sim::SeatSet::first(me.stage.seats()) - me.stage.teammates[me.number]) {
    const sim::Thing& plane = me.world.plane_of(seat);
    if (!sim::is_alive(plane)) {
      continue;
    }
    if (me.world.seats[seat].parked) {
      enemies.parked.consider(plane);
      continue;
    }
    enemies.airborne.consider(plane);
    if (plane.x.whole() >= runway.territory_left && plane.x.whole() <= runway.territory_right) {
      enemies.intruder.consider(plane);
    }
  }
  return enemies;
}

// Looks outwards a column of cells at a time, so that the cost is that of the distance to the answer.
const sim::Thing* nearest_prize(const Situation& me) {
  constexpr int kCell = sim::Blockmap::kCellSize;
  Nearest prize(me);
  const auto search = [&](int x) {
    me.world.blockmap.for_each_under({x, 0, x, me.stage.mission().sky}, [&](std::uint32_t slot) {
      if (is_prize(me, me.world.things[slot])) {
        prize.consider(me.world.things[slot]);
      }
    });
  };
  search(me.at.x);
  for (int reach = kCell; reach < me.stage.width + kCell && !prize.within(reach - kCell); reach += kCell) {
    search(me.at.x - reach);
    search(me.at.x + reach);
  }
  return prize.thing();
}

// Above the ground's guns and below the flocks. Each pilot has a lane of its own, and changes it now and then.
int cruising_altitude(const Situation& me) {
  constexpr int kHeadroom = 26;
  constexpr int kClearance = 110;
  constexpr int kLanes = 24;
  constexpr sim::Tick kLaneTicks = 64;
  int skyline = me.stage.highest_ground;
  for (const sim::Wall& wall : me.stage.mission().walls) {
    skyline = std::max({skyline, wall.y1, wall.y2});
  }
  return std::min(me.stage.mission().sky - kHeadroom, skyline + kClearance) -
         me.draw(Whim::Lane, kLanes, kLaneTicks);
}

int working_speed(const Situation& me) { return std::clamp(kCombatSpeed, me.stage.speeds.min, me.stage.speeds.max); }

Course cruise(const Situation& me, int way) {
  const int ahead = 8 * working_speed(me);
  return {.goal = {me.at.x + way * ahead, cruising_altitude(me)}, .speed = working_speed(me)};
}

Course head_for(const Situation& me, sim::Pixel place) {
  const int dx = place.x - me.at.x;
  if (sim::magnitude(dx) > kApproachRange) {
    return cruise(me, sim::sign(dx));
  }
  return {.goal = place, .speed = working_speed(me)};
}

Orders attack(const Situation& me, const sim::Thing& quarry) {
  const sim::Pixel aim = aiming_point(me, quarry);
  Course course = head_for(me, aim);
  course.holds_heading = sim::magnitude(aim.x - me.at.x) <= kApproachRange && !me.seat.parked &&
                         !me.chance(Whim::Steering, me.traits.steering_percent);
  return {.course = course, .quarry = &quarry};
}

// A bomb carries far, so after a pass the pilot flies on until there is room for another run.
Orders bomb(const Situation& me, const sim::Thing& target) {
  constexpr int kEdge = 40;
  constexpr int kRunUpTicks = 34;
  const int passed_by = (me.at.x - me.centre_of(target).x) * me.facing();
  const int to_edge = me.facing() > 0 ? me.stage.width - me.at.x : me.at.x;
  const bool turns_back = passed_by > kRunUpTicks * working_speed(me) || to_edge < kEdge;
  return {.course = cruise(me, turns_back ? -me.facing() : me.facing()), .bombing = true};
}

Orders patrol(const Situation& me) {
  const int from_home = (me.at.x - me.seat.home_x) * me.facing();
  const int to_edge = me.facing() > 0 ? me.stage.width - me.at.x : me.at.x;
  const bool turns_back = from_home > kFightingRange || to_edge < kSelfDefenceRange / 2;
  return {.course = cruise(me, turns_back ? -me.facing() : me.facing())};
}

// Fuel burns by the pixel, so flying home never makes this false again.
bool low_on_fuel(const Situation& me) {
  return me.seat.fuel < sim::magnitude(me.at.x - me.seat.home_x) + kFuelReserve + me.stage.width / 8;
}

bool ready_for_take_off(const Situation& me, const Enemies& enemies) {
  const sim::Seat& seat = me.seat;
  if (seat.throttle > 0) {
    return true;
  }
  const bool rearmed =
      seat.fuel == sim::kFullFuel && seat.rounds == sim::kFullRounds && seat.bombs == sim::kFullRack;
  const bool scrambles =
      enemies.airborne.within(kFightingRange) && seat.rounds >= sim::kFullRounds / 8 && !low_on_fuel(me);
  return (rearmed || scrambles) && me.chance(Whim::TakeOff, kTakeOffPercent);
}

}  // namespace

bool is_prize(const Situation& me, const sim::Thing& thing) {
  if (!sim::is_alive(thing) || thing.side == me.plane.side) {
    return false;
  }
  if (thing.category == sim::Category::Prop) {
    const sim::StagedKind& kind = me.world.kind_of(thing);
    return kind.points > 0 && kind.shootable;
  }
  return sim::is_holding(thing.category) && thing.side != sim::kNeutral;
}

Course course_for_home(const Situation& me) {
  constexpr int kGate = 10;  // above the parked plane, and well within the landing distance
  const sim::Vector home = sim::Vector::of(me.seat.home_x, me.seat.home_y + kGate);
  const sim::Pixel gate = sim::pixel_of(home + me.world.half_size(me.plane));
  // Staying high until the glide is steep clears whatever stands round the runway.
  const int dx = gate.x - me.at.x;
  Course course = head_for(me, gate);
  if (sim::magnitude(dx) <= kApproachRange) {
    course.goal.y = std::min(gate.y + sim::magnitude(dx) / 4, std::max(cruising_altitude(me), gate.y));
    course.speed = me.stage.speeds.min;
  }
  course.landing = true;
  return course;
}

Orders decide(const Situation& me) {
  const Enemies enemies = find_enemies(me);
  if (me.seat.parked && !ready_for_take_off(me, enemies)) {
    return {};
  }
  const Orders go_home{.course = course_for_home(me), .quarry = enemies.airborne.thing()};
  if (!me.seat.parked && (low_on_fuel(me) || me.seat.rounds == 0)) {
    return go_home;
  }
  if (sim::is_wounded(me.plane) && me.traits.lands_when_wounded && !enemies.airborne.within(kSelfDefenceRange)) {
    return go_home;
  }
  if (enemies.airborne.within(kFightingRange)) {
    return attack(me, *enemies.airborne.thing());
  }
  if (enemies.intruder.within(kDefendingRange)) {
    return attack(me, *enemies.intruder.thing());
  }
  if (const sim::Thing* prize = nearest_prize(me)) {
    if (prize->category == sim::Category::Balloon) {
      return attack(me, *prize);
    }
    return me.seat.bombs > 0 ? bomb(me, *prize) : go_home;
  }
  for (const Nearest* enemy : {&enemies.airborne, &enemies.parked}) {
    if (enemy->thing() != nullptr) {
      return attack(me, *enemy->thing());
    }
  }
  return patrol(me);
}

}  // namespace sortie::pilot
