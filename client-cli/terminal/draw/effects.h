// Explosions, smoke and the other sights that exist only as events. Each is drawn from its event and its age
// alone, so it looks the same at any frame rate and in any replay.
#pragma once

#include <deque>
#include <vector>

#include "client-cli/terminal/draw/painter.h"
#include "sim/explosion/cascade_layout.h"

namespace sortie::terminal {

class Effects {
 public:
  // `world` is the one after the tick.
  void observe(const sim::World& world, const sim::Events& events);
  void clear() { effects_.clear(); }

  // `now` counts ticks as a world does, with a fraction.
  void draw(const Painter& painter, const sim::World& world, double now) const;
  [[nodiscard]] Colour sky_colour(double now) const;

  struct Effect {
    sim::Event event;
    sim::Tick start = 0;
    int milliseconds = 0;
    std::vector<sim::Puff> puffs;  // of a cascade
  };

 private:
  std::deque<Effect> effects_;
};

}  // namespace sortie::terminal
