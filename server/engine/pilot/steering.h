// Turns a place to go into this tick's controls. A turn is taken only if some way out is left after it.
#pragma once

#include "pilot/context.h"

namespace sortie::pilot {

struct Course {
  sim::Pixel goal;  // for the plane's centre
  int speed = 0;
  bool landing = false;
  bool holds_heading = false;  // turns only to stay alive
};

sim::Input steer(const PilotContext& me, const Course& course);

}  // namespace sortie::pilot
