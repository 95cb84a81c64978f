#include "pilot/hazard_map.h"

#include "sim/collision/contacts.h"
#include "sim/flight/motion.h"
#include "sim/flight/weapons.h"
#include "sim/world/sight.h"

namespace sortie::pilot {
namespace {

constexpr int kHorizonTicks = 11;
constexpr int kWoundedHorizonTicks = 18;  // it answers the stick on every other tick
constexpr int kThreatTicks = 6;
constexpr int kPlaneThreatTicks = 4;

// Weights of risks.
constexpr int kFatal = 4;
constexpr int kWounding = 2;
constexpr int kPossible = 1;

sim::Box bounds_of(const sim::Wall& wall) {
  return {std::min(wall.x1, wall.x2), std::min(wall.y1, wall.y2), std::max(wall.x1, wall.x2),
          std::max(wall.y1, wall.y2)};
}

}  // namespace

HazardMap::HazardMap(const PilotContext& me)
    : world_(me.world),
      horizon_(sim::is_wounded(me.plane) ? kWoundedHorizonTicks : kHorizonTicks),
      own_box_(world_.box_of(me.plane)),
      top_speed_(std::max(me.seat.speed, me.stage.speeds.min) + 2),
      highest_obstacle_(me.stage.highest_ground) {
  const sim::Box reach = own_box_.grown(horizon_ * top_speed_);
  world_.blockmap.for_each_under(reach.grown(me.stage.largest_extent), [&](std::uint32_t slot) {
    const sim::Thing& thing = world_.things[slot];
    if (&thing != &me.plane && world_.box_of(thing).overlaps(reach)) add_large_thing(me, thing);
  });
  // Small things are in no blockmap cell, but they all move, and so are all awake.
  for (const std::uint32_t slot : world_.awake) {
    const sim::Thing& thing = world_.things[slot];
    const int x = thing.x.whole();
    if (x >= reach.left && x <= reach.right && !sim::in_blockmap(thing.category) && thing.exists())
      add_small_thing(me, thing);
  }
  const std::vector<sim::Wall>& walls = me.stage.mission().walls;
  for (std::size_t index = 0; index < walls.size(); ++index) {
    if (bounds_of(walls[index]).overlaps(reach) && sim::wall_stands(world_, index)) {
      walls_.push_back(&walls[index]);
      highest_obstacle_ = std::max(highest_obstacle_, bounds_of(walls[index]).top);
    }
  }
}

void HazardMap::add_large_thing(const PilotContext& me, const sim::Thing& thing) {
  if (thing.category == sim::Category::Plane) {
    const sim::Seat& seat = world_.seats[thing.seat];
    if (thing.status == sim::Status::Out) return;
    const bool still = seat.parked || thing.status == sim::Status::Crashed;
    add_threat(thing, still ? 0 : 2, still ? horizon_ : kPlaneThreatTicks, kFatal);
    if (!still && sim::under_control(thing))
      add_threat(thing, 2, kPlaneThreatTicks, kPossible, seat.speed / 2);
    if (me.traits.dodges_fire && sim::is_alive(thing) && !me.is_ally(thing.seat) && seat.rounds > 0) {
      const sim::Thing next_shot = sim::make_gun_shot(me.stage, thing, sim::pose_of(thing, seat));
      add_threat(next_shot, 0, kPlaneThreatTicks, kPossible);
    }
  } else if (thing.category == sim::Category::Balloon) {
    add_threat(thing, 2, horizon_, kFatal);
  } else if (thing.category == sim::Category::Prop && !world_.kind_of(thing).solid) {
    return;
  } else {
    obstacles_.push_back({world_.box_of(thing), &thing});
    highest_obstacle_ = std::max(highest_obstacle_, obstacles_.back().box.top);
    if (thing.status == sim::Status::Alert || thing.velocity() != sim::Vector{})
      add_threat(thing, 4, kThreatTicks, kFatal);
  }
}

void HazardMap::add_small_thing(const PilotContext& me, const sim::Thing& thing) {
  const bool own = thing.source == me.plane.id;
  switch (thing.category) {
    case sim::Category::Shot:
      if (own || me.traits.dodges_fire)
        add_threat(thing, 0, std::min(thing.timer - 1, kThreatTicks), kWounding);
      return;
    case sim::Category::Missile:
    case sim::Category::Rocket:
      if (own || me.traits.uses_missiles) add_threat(thing, 0, kThreatTicks, kFatal);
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

void HazardMap::add_threat(const sim::Thing& thing, int margin, int ticks, int weight, int spread) {
  const Threat threat{world_.box_of(thing).grown(margin), thing.velocity(), ticks, weight, spread};
  for (int age = ticks; age > 0; --age) {
    if (threat.box_after(age).overlaps(own_box_.grown(age * top_speed_))) {
      threats_.push_back(threat);
      return;
    }
  }
}

sim::Box HazardMap::Threat::box_after(int age) const {
  // Rounded to the nearest pixel, since the box has lost the fractions of its position.
  const int dx = (velocity.x.raw * age + sim::Fixed::kOne / 2) >> sim::Fixed::kFractionBits;
  const int dy = (velocity.y.raw * age + sim::Fixed::kOne / 2) >> sim::Fixed::kFractionBits;
  return sim::Box{box.left + dx, box.bottom + dy, box.right + dx, box.top + dy}.grown(spread * age);
}

bool HazardMap::crashes(const PredictedPlane& predicted, sim::Vector from) const {
  const sim::Box box = world_.box_of(predicted.plane);
  if (box.top >= world_.stage->mission().sky || !sim::under_control(predicted.plane)) return true;
  if (std::min(box.bottom, from.y.whole() - (box.top - box.bottom)) > highest_obstacle_) return false;
  const auto touches = [&](const Obstacle& obstacle) {
    return obstacle.box.overlaps(box) && sim::contact_point(world_, predicted.plane, *obstacle.thing);
  };
  return sim::ground_contact(world_, predicted.plane) || std::ranges::any_of(obstacles_, touches) ||
         meets_wall(box, from, predicted.plane.position());
}

// Tests the path of each corner and of the middle, so that a short wall cannot slip between them unseen.
bool HazardMap::meets_wall(const sim::Box& box, sim::Vector from, sim::Vector to) const {
  const int width = box.right - box.left + 1;
  const int depth = box.bottom - box.top - 1;
  const std::array points{sim::Vector{}, sim::Vector::of(width, 0), sim::Vector::of(0, depth),
                          sim::Vector::of(width, depth), sim::Vector::of(width / 2, depth / 2)};
  return std::ranges::any_of(walls_, [&](const sim::Wall* wall) {
    return bounds_of(*wall).overlaps(box.grown(top_speed_ + 2)) &&
           std::ranges::any_of(
               points, [&](sim::Vector point) { return sim::runs_into(*wall, from + point, to + point); });
  });
}

int HazardMap::risk(const PredictedPlane& predicted) const {
  const sim::Box box = world_.box_of(predicted.plane);
  int total = 0;
  for (const Threat& threat : threats_)
    if (predicted.age <= threat.ticks && threat.box_after(predicted.age).overlaps(box))
      total += threat.weight * (horizon_ + 1 - predicted.age);
  return total;
}

}  // namespace sortie::pilot
