// What a player is shown of the ticks that are not sealed yet, the one whose keys are still being pressed
// among them. They are played by the whole rules, so that the plane turns and its guns fire at once. But
// whether anything is hit is for a sealed tick to say: what would be lost coasts on, and nobody else's
// weapons appear.
#pragma once

#include <functional>
#include <vector>

#include "sim/step.h"

namespace sortie::client {

// What to draw: `fraction` (0 to 1) of the way from one world to the next. For a player they are ahead of the
// sealed world.
struct Interpolation {
  const sim::World& from;
  const sim::World& to;
  double fraction = 0;
};

class Preview {
 public:
  // Every seat's, for the next tick of this world.
  using Inputs = std::function<std::vector<sim::Input>(const sim::World&)>;

  // Plays on from the sealed world, to the end of `last_tick`. The other planes are shown as they were
  // `others_lag` ticks before that, since a long guess at their keys would swing them about.
  void predict(const sim::World& sealed, int seat, sim::Tick last_tick, const Inputs& inputs,
               sim::Tick others_lag = 0);

  // Within that tick. Its worlds are for drawing, and cannot be stepped.
  [[nodiscard]] Interpolation at(double fraction) const { return {from_, to_, fraction}; }

 private:
  void show(const sim::World& sealed, int seat, sim::World& out) const;

  sim::World played_;
  sim::World coasted_;
  sim::World from_;
  sim::World to_;
  sim::World earlier_from_;
  sim::World earlier_to_;
  sim::Scratch scratch_;
  sim::Events events_;
};

}  // namespace sortie::client
