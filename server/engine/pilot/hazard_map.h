// What a plane could run into over the next second or so, gathered once and then asked about many times.
#pragma once

#include <vector>

#include "pilot/predicted_plane.h"
#include "pilot/situation.h"

namespace sortie::pilot {

class Lookout {
 public:
  explicit Lookout(const Situation& me);

  // How many ticks ahead it can answer for.
  [[nodiscard]] int horizon() const { return horizon_; }

  // Whether the ghost, just flown from `from`, has met the ground, a wall, a building or the ceiling.
  [[nodiscard]] bool wrecks(const Ghost& ghost, sim::Vector from) const;
  // How much there is to fear from moving things where the ghost is. 0 is nothing.
  [[nodiscard]] int risk(const Ghost& ghost) const;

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

  void note_large_thing(const Situation& me, const sim::Thing& thing);
  void note_small_thing(const Situation& me, const sim::Thing& thing);
  void note_threat(const sim::Thing& thing, int margin, int ticks, int weight, int spread = 0);
  [[nodiscard]] bool meets_wall(const sim::Box& box, sim::Vector from, sim::Vector to) const;

  const sim::World& world_;
  int horizon_;
  sim::Box own_box_;
  int top_speed_;
  int skyline_ = 0;  // nothing fixed within reach is higher
  std::vector<Obstacle> obstacles_;
  std::vector<const sim::Wall*> walls_;
  std::vector<Threat> threats_;
};

}  // namespace sortie::pilot
