// Turns key presses, which come at any time, into one input a tick.
#pragma once

#include "sim/world/input.h"

namespace sortie::client {

class Keys {
 public:
  // Counts on every tick until it is released, and on one at least. A flip counts once for each press.
  void press(sim::Input bits);
  void release(sim::Input bits);
  // A press and its release, for terminals that report no releases.
  void tap(sim::Input bits);

  // Forgets the presses that no tick has taken. What is held stays held.
  void drop_taps() {
    fresh_ = 0;
    flips_ = 0;
  }

  // The input for the next tick.
  sim::Input take();
  // What `take` would give now.
  [[nodiscard]] sim::Input peek() const { return Keys(*this).take(); }

 private:
  sim::Input held_ = 0;
  sim::Input fresh_ = 0;  // Pressed since the last tick, even if released again.
  int flips_ = 0;
};

}  // namespace sortie::client
