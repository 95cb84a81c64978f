// Turns key presses, which come at any time, into one input a tick.
#pragma once

#include <vector>

#include "sim/world/input.h"

namespace sortie::client {

class Keys {
 public:
  // Each press gets a tick of its own, in the order in which they came. All but a flip then count on every
  // tick until they are released.
  void press(sim::Input bits);
  void release(sim::Input bits);
  // A press and its release, for terminals that report no releases.
  void tap(sim::Input bits);

  // Forgets the presses that no tick has taken. What is held stays held.
  void drop_taps() { presses_.clear(); }

  // The input for the next tick.
  sim::Input take();
  // What `take` would give now.
  [[nodiscard]] sim::Input peek() const { return Keys(*this).take(); }

 private:
  sim::Input held_ = 0;
  std::vector<sim::Input> presses_;  // That no tick has taken, each of one key.
};

}  // namespace sortie::client
