#include "pilot/hazard_map.h"

#include <algorithm>
#include <array>

#include "sim/flight/weapons.h"
#include "sim/world/sight.h"

namespace sortie::pilot {
namespace {

constexpr int kThreatTicks = 6;
constexpr int kPlaneThreatTicks = 4;

// Weights of risks.
constexpr int kFatal = 4;
constexpr int kWounding = 2;
constexpr int kPossible = 1;

constexpr int kThingsInReach = 2048;  // and cells

// Rounded to the nearest pixel, since a box has lost the fractions of its position.
int distance_after(sim::Fixed speed, int ticks) {
  return sim::Fixed{speed.raw * ticks + sim::Fixed::kOne / 2}.whole();
}

}  // namespace

HazardMap::HazardMap(const PilotContext& me)
    : me_(me),
      world_(me.world),
      kind_(world_.kind_of(me.plane)),
      horizon_(sim::is_wounded(me.plane) ? kWoundedHorizonTicks : kHorizonTicks),
      own_box_(world_.box_of(me.plane)),
      top_speed_(std::max(me.seat.speed, me.stage.speeds.min) + 2),
      highest_obstacle_(me.stage.highest_ground),
      ceiling_(sim::Fixed::of(me.stage.mission().sky)) {
  for (int angle = sim::kRight; angle < sim::kUp; ++angle) {
    const sim::Picture& picture = me.stage.pictures[sim::flying_picture(kind_, angle, false)];
    side_ = std::max({side_, picture.width, picture.height});
  }
  const sim::Box reach = own_box_.grown(horizon_ * top_speed_);
  Allowance(kThingsInReach)
      .search(world_, reach.grown(me.stage.largest_extent), [&](const sim::Thing& thing) {
        if (&thing != &me.plane && world_.box_of(thing).overlaps(reach)) add_large_thing(thing);
      });
  for_each_awake(world_, [&](const sim::Thing& thing) {
    const int x = thing.x.whole();
    if (x >= reach.left && x <= reach.right && thing.exists()) add_small_thing(thing);
  });
  add_walls(reach);
  open_air_ = sim::Fixed::of(std::max(me.stage.highest_ground + side_, above_fixtures_));
}

void HazardMap::add_large_thing(const sim::Thing& thing) {
  if (thing.category == sim::Category::Plane) {
    const sim::Seat& seat = world_.seats[thing.seat];
    if (thing.status == sim::Status::Out) return;
    const bool still = seat.parked || thing.status == sim::Status::Crashed;
    add_threat(thing, still ? 0 : 2, still ? horizon_ : kPlaneThreatTicks, kFatal);
    if (!still && sim::under_control(thing))
      add_threat(thing, 2, kPlaneThreatTicks, kPossible, seat.speed / 2);
    if (me_.traits.dodges_fire && sim::is_alive(thing) && !me_.is_ally(thing.seat) && seat.rounds > 0) {
      const sim::Thing next_shot = sim::make_gun_shot(me_.stage, thing, sim::pose_of(thing, seat));
      add_threat(next_shot, 0, kPlaneThreatTicks, kPossible);
    }
  } else if (thing.category == sim::Category::Balloon) {
    add_threat(thing, 2, horizon_, kFatal);
  } else if (thing.category != sim::Category::Prop || world_.kind_of(thing).solid) {
    const sim::Box box = world_.box_of(thing);
    obstacles_.add() = {box, &thing};
    above_fixtures_ = std::max(above_fixtures_, box.top + side_);
    highest_obstacle_ = std::max(highest_obstacle_, box.top);
    if (thing.status == sim::Status::Alert || thing.velocity() != sim::Vector{})
      add_threat(thing, 4, kThreatTicks, kFatal);
  }
}

void HazardMap::add_small_thing(const sim::Thing& thing) {
  const bool own = thing.source == me_.plane.id;
  switch (thing.category) {
    case sim::Category::Shot:
      if (own || me_.traits.dodges_fire)
        add_threat(thing, 0, std::min(thing.timer - 1, kThreatTicks), kWounding);
      return;
    case sim::Category::Missile:
    case sim::Category::Rocket:
      if (own || me_.traits.uses_missiles) add_threat(thing, 0, kThreatTicks, kFatal);
      return;
    case sim::Category::Bomb:
      return add_threat(thing, 0, kThreatTicks, kFatal);
    case sim::Category::Debris:
      return add_threat(thing, 2, kThreatTicks, kFatal);
    case sim::Category::Bird:
    case sim::Category::Flock:
      return add_threat(thing, 1, kThreatTicks, kWounding);
    default:
      return;
  }
}

// The gap between a thing and all that the plane could reach changes evenly. So one that is beyond the same
// side of that on its first tick and on its last is beyond it throughout.
void HazardMap::add_threat(const sim::Thing& thing, int margin, int ticks, int weight, int spread) {
  if (ticks <= 0) return;
  const sim::Box box = world_.box_of(thing).grown(margin);
  const int closing = top_speed_ + spread;
  const auto stays_away = [&](sim::Fixed speed, int gap_before, int gap_beyond) {
    const int last = distance_after(speed, ticks);
    return (gap_before - last > ticks * closing && gap_before - distance_after(speed, 1) > closing) ||
           (gap_beyond + last > ticks * closing && gap_beyond + distance_after(speed, 1) > closing);
  };
  if (stays_away(thing.vx, own_box_.left - box.right, box.left - own_box_.right) ||
      stays_away(thing.vy, own_box_.bottom - box.top, box.bottom - own_box_.top)) {
    return;
  }
  Threat& threat = threats_.add();
  threat.ticks = ticks;
  threat.weight = weight;
  last_threat_ = std::max(last_threat_, ticks);
  const sim::Box rate = sim::Box::around({thing.vx.raw, thing.vy.raw}, spread * sim::Fixed::kOne);
  for (int age = 1; age <= ticks; ++age) {
    threat.boxes[age] = {
        box.left + distance_after({rate.left}, age), box.bottom + distance_after({rate.bottom}, age),
        box.right + distance_after({rate.right}, age), box.top + distance_after({rate.top}, age)};
  }
}

void HazardMap::add_walls(const sim::Box& reach) {
  me_.stage.walls.for_each_near(reach, [&](int index) {
    if (!sim::wall_stands(world_, index)) return;
    const sim::Wall& wall = me_.stage.mission().walls[index];
    const sim::Box box = sim::box_around(wall);
    const sim::Box surroundings = box.grown(top_speed_ + 2);
    walls_.add() = {surroundings, &wall};
    above_fixtures_ = std::max(above_fixtures_, surroundings.top + side_);
    highest_obstacle_ = std::max(highest_obstacle_, box.top);
  });
}

bool HazardMap::is_near_fixture(const sim::Box& box) {
  if (!allowance_.spend(obstacles_.size() + walls_.size())) return true;
  for (const Obstacle& obstacle : obstacles_)
    if (obstacle.box.overlaps(box)) return true;
  for (const NearWall& wall : walls_)
    if (wall.box.overlaps(box)) return true;
  return false;
}

bool HazardMap::meets_anything(const PredictedPlane& predicted, sim::Vector from) {
  const sim::Picture& picture = *predicted.picture;
  const sim::Box box = predicted.box();
  if (std::min(box.bottom, from.y.whole() - (box.top - box.bottom)) > highest_obstacle_) return false;
  if (!allowance_.spend(obstacles_.size() + walls_.size())) return true;
  sim::Thing plane = me_.plane;
  plane.set_position(predicted.position);
  plane.picture = static_cast<int>(&picture - me_.stage.pictures.data());
  if (!allowance_.spend_on(picture) || sim::ground_contact(world_, plane)) return true;
  // It goes on after a touch, so that what is spent does not depend on their order.
  bool touches = false;
  for (const Obstacle& obstacle : obstacles_)
    if (obstacle.box.overlaps(box))
      touches |= !allowance_.spend_on(picture) || sim::contact_point(world_, plane, *obstacle.thing);
  return touches || (walls_.size() > 0 && meets_wall(box, from, predicted.position));
}

// Tests the path of each corner and of the middle, so that a short wall cannot slip between them unseen.
bool HazardMap::meets_wall(const sim::Box& box, sim::Vector from, sim::Vector to) {
  constexpr int kStepsForAWall = 32;
  const int width = box.right - box.left + 1;
  const int depth = box.bottom - box.top - 1;
  const std::array points{sim::Vector{}, sim::Vector::of(width, 0), sim::Vector::of(0, depth),
                          sim::Vector::of(width, depth), sim::Vector::of(width / 2, depth / 2)};
  return std::ranges::any_of(walls_, [&](const NearWall& near) {
    const auto runs_into = [&](sim::Vector point) {
      return sim::runs_into(*near.wall, from + point, to + point);
    };
    return near.box.overlaps(box) &&
           (!allowance_.spend(kStepsForAWall) || std::ranges::any_of(points, runs_into));
  });
}

}  // namespace sortie::pilot
