// A copy of a plane, flown ahead of the world to see where a manoeuvre leads.
#pragma once

#include "sim/world/input.h"
#include "sim/world/world.h"

namespace sortie::pilot {

// A turn is 1 for a step anticlockwise, -1 for a step clockwise, or 0.
inline constexpr int kStraight = 0;

// A sixteen-sided loop is 5.1 of its sides across.
constexpr int turning_radius(int pixels_a_step) { return pixels_a_step * 41 / 16; }

struct PredictedPlane {
  sim::Thing plane;
  sim::Seat seat;
  sim::Tick tick = 0;
  int wanted_speed = 0;
  int age = 0;  // ticks ahead of the world

  // Makes the turn, keeps the plane upright, and holds the wanted speed without ever sinking into a stall.
  [[nodiscard]] sim::Input controls(const sim::Stage& stage, int turn) const;
  void fly(const sim::Stage& stage, int turn);
};

}  // namespace sortie::pilot
