// What a plane could run into over the next second or so, gathered once and then asked about many times.
#pragma once

#include <vector>

#include "pilot/context.h"
#include "pilot/predicted_plane.h"

namespace sortie::pilot {

class HazardMap {
 public:
  explicit HazardMap(const PilotContext& me);

  // How many ticks ahead it can answer for.
  [[nodiscard]] int horizon() const { return horizon_; }

  // Whether the predicted plane, just flown from `from`, has met the ground, a wall, a building or the
  // ceiling.
  [[nodiscard]] bool crashes(const PredictedPlane& predicted, sim::Vector from) const;
  // The risk from moving things where the predicted plane is. 0 is nothing.
  [[nodiscard]] int risk(const PredictedPlane& predicted) const;

 private:
  struct Obstacle {
    sim::Box box;
    const sim::Thing* thing = nullptr;
  };
  // Something that is taken to keep its velocity.
  struct Threat {
    sim::Box box;
    sim::Vector velocity;
    int ticks = 0;  // for which that guess is worth acting on
    int weight = 0;
    int spread = 0;  // pixels a tick by which it may stray from that course

    [[nodiscard]] sim::Box box_after(int age) const;
  };

  void add_large_thing(const PilotContext& me, const sim::Thing& thing);
  void add_small_thing(const PilotContext& me, const sim::Thing& thing);
  void add_threat(const sim::Thing& thing, int margin, int ticks, int weight, int spread = 0);
  [[nodiscard]] bool meets_wall(const sim::Box& box, sim::Vector from, sim::Vector to) const;

  const sim::World& world_;
  int horizon_;
  sim::Box own_box_;
  int top_speed_;
  int highest_obstacle_ = 0;  // nothing fixed within reach is higher
  std::vector<Obstacle> obstacles_;
  std::vector<const sim::Wall*> walls_;
  std::vector<Threat> threats_;
};

}  // namespace sortie::pilot
