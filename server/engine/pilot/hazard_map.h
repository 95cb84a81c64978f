// What a plane could run into over the next second or so, gathered once and then asked about many times.
#pragma once

#include <array>

#include "pilot/allowance.h"
#include "pilot/context.h"
#include "pilot/predictor.h"
#include "pilot/short_list.h"
#include "sim/collision/contacts.h"

namespace sortie::pilot {

// Its answers come out of an allowance. Once that is gone, whatever it would have to look into is deadly.
class HazardMap {
 public:
  // It outweighs any risk from moving things.
  static constexpr int kCrashCost = 10'000;

  explicit HazardMap(const PilotContext& me);

  // How many ticks ahead it can answer for.
  [[nodiscard]] int horizon() const { return horizon_; }

  // Whether the plane, just flown from `from`, has met the ground, a wall, a building or the ceiling.
  [[nodiscard]] bool crashes(const PredictedPlane& plane, sim::Vector from) {
    if (plane.position.y >= ceiling_ || plane.stalled) return true;
    if (plane.position.y >= open_air_) return false;
    const sim::Pixel corner = sim::pixel_of(plane.position);
    const bool near = sim::is_near_ground(world_, corner, sim::Category::Plane) ||
                      (corner.y < above_fixtures_ && is_near_fixture(plane.box()));
    return near && meets_anything(plane, from);
  }

  // The risk from moving things where the plane is. 0 is nothing.
  [[nodiscard]] int risk(const PredictedPlane& plane) {
    if (plane.age > last_threat_) return 0;
    if (!allowance_.spend(threats_.size())) return kCrashCost;
    const sim::Box box = plane.box();
    int weights = 0;
    for (const Threat& threat : threats_)
      if (plane.age <= threat.ticks && threat.boxes[plane.age].overlaps(box)) weights += threat.weight;
    return weights * (horizon_ + 1 - plane.age);
  }

  // The age up to which the plane could meet anything, if it flies straight on.
  [[nodiscard]] int horizon_straight_on(const PredictedPlane& plane) const {
    const bool level = plane.velocity.y == sim::Fixed{} && sim::sine(plane.angle) == 0 && plane.ordinary;
    return level && plane.position.y >= open_air_ ? last_threat_ : horizon_;
  }

  // Whether it is climbing too steeply to stay under the ceiling, even if it loses all the speed that it can.
  [[nodiscard]] bool must_meet_ceiling(const PredictedPlane& plane) const {
    const int ticks = horizon_ - plane.age;
    const sim::Fixed slowest = sim::polar(plane.speed - (ticks + 3) / 4, plane.angle).y;
    return plane.ordinary && sim::sine(plane.angle) > 0 &&
           plane.position.y + std::min(plane.velocity.y, slowest) * ticks >= ceiling_;
  }

 private:
  static constexpr int kHorizonTicks = 11;
  static constexpr int kWoundedHorizonTicks = 18;  // it answers the stick on every other tick

  struct Obstacle {
    sim::Box box;
    const sim::Thing* thing = nullptr;
  };
  struct NearWall {
    sim::Box box;  // that a plane must overlap to have met it
    const sim::Wall* wall = nullptr;
  };
  // Something that is taken to keep its velocity.
  struct Threat {
    std::array<sim::Box, kWoundedHorizonTicks + 1> boxes;  // by age
    int ticks = 0;                                         // for which that guess is worth acting on
    int weight = 0;
  };

  void add_large_thing(const sim::Thing& thing);
  void add_small_thing(const sim::Thing& thing);
  // It may stray from its course by `spread` pixels a tick.
  void add_threat(const sim::Thing& thing, int margin, int ticks, int weight, int spread = 0);
  void add_walls(const sim::Box& reach);
  [[nodiscard]] bool is_near_fixture(const sim::Box& box);
  [[nodiscard]] bool meets_anything(const PredictedPlane& predicted, sim::Vector from);
  [[nodiscard]] bool meets_wall(const sim::Box& box, sim::Vector from, sim::Vector to);

  const PilotContext& me_;
  const sim::World& world_;
  const sim::StagedKind& kind_;
  int horizon_;
  sim::Box own_box_;
  int side_ = 0;  // no picture of the plane is wider or taller
  int top_speed_;
  int highest_obstacle_;    // nothing fixed within reach is higher
  int above_fixtures_ = 0;  // a plane this high is near no obstacle or wall
  sim::Fixed open_air_;     // a plane this high touches none of it
  sim::Fixed ceiling_;
  int last_threat_ = 0;  // the most ticks of any
  Allowance allowance_{32'768};
  ShortList<Obstacle, 256> obstacles_;
  ShortList<NearWall, 256> walls_;
  ShortList<Threat, 128> threats_;
};

}  // namespace sortie::pilot
