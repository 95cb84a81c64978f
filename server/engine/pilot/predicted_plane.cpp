#include "pilot/predicted_plane.h"

#include "sim/flight/flight.h"

namespace sortie::pilot {
namespace {

// How much speed an angle costs: 4 straight up, and -4 straight down.
int steepness(int angle) { return sim::magnitude(sim::wrap_angle(angle - sim::kUp) - sim::kLeft) - sim::kUp; }

}  // namespace

sim::Input PredictedPlane::controls(const sim::Stage& stage, int turn) const {
  const int angle = plane.angle + turn;
  const int way = sim::cosine(angle);
  const bool flips = way != 0 && seat.inverted() != (way < 0) && !seat.parked && !sim::in_stall(plane);
  const int pitch = seat.inverted() != flips ? -turn : turn;
  const int throttle = std::max(wanted_speed - stage.speeds.min + steepness(angle), seat.parked ? 1 : 0);

  sim::Input bits = flips ? sim::input::kFlip : 0;
  bits |= pitch > 0 ? sim::input::kPullUp : 0;
  bits |= pitch < 0 ? sim::input::kPushDown : 0;
  bits |= seat.throttle < std::min(throttle, sim::kMaxThrottle) ? sim::input::kThrottleUp : 0;
  bits |= seat.throttle > std::max(throttle, 0) ? sim::input::kThrottleDown : 0;
  return bits;
}

void PredictedPlane::fly(const sim::Stage& stage, int turn) {
  sim::coast(stage, plane, seat, controls(stage, turn), tick);
  ++tick;
  ++age;
}

}  // namespace sortie::pilot
