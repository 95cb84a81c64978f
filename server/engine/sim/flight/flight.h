// The flight model: what the controls and the air do to one plane. It touches nothing else, so pilots and
// predicting clients can run it on a copy.
#pragma once

#include <array>

#include "sim/world/input.h"
#include "sim/world/world.h"

namespace sortie::sim {

// What a falling plane's timer is set to, when it is downed and after each step of gravity.
inline constexpr int kFallTimer = 10;

// How a plane stood when its weapons had their turn.
struct FiringPose {
  Vector velocity;
  int angle = 0;
  int speed = 0;
  bool inverted = false;
};

constexpr FiringPose pose_of(const Thing& plane, const Seat& seat) {
  return {plane.velocity(), plane.angle, seat.speed, seat.inverted()};
}

struct FlightReport {
  bool stalled = false;
  bool out_of_fuel = false;
  // Weapons get a second turn on a tick in which the plane stalls for lack of speed.
  int weapon_turns = 0;
  std::array<FiringPose, 2> poses;
};

// Applies the flip and the throttle, and returns the pitch: 1 to pull up, -1 to push down.
int apply_controls(Thing& plane, Seat& seat, Input bits, Tick tick);

// Sets the plane's status, angle, speed and velocity for this tick, and burns its fuel.
FlightReport fly(const Stage& stage, Thing& plane, Seat& seat, int pitch, Tick tick);

int plane_picture(const Stage& stage, const Thing& plane, const Seat& seat);

// One whole tick of motion, with no weapons, landing, walls or contacts.
void coast(const Stage& stage, Thing& plane, Seat& seat, Input bits, Tick tick);

// Less than `distance` from it on both axes.
constexpr bool is_near_home(const Thing& plane, const Seat& seat, int distance) {
  return magnitude(plane.x.whole() - seat.home_x) < distance &&
         magnitude(plane.y.whole() - seat.home_y) < distance;
}

// Changes of status.
void start_falling(Thing& plane, Seat& seat);
void come_to_rest(Thing& plane, Seat& seat);

}  // namespace sortie::sim
