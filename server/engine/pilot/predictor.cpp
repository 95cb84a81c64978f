#include "pilot/predictor.h"

#include "sim/flight/flight.h"

namespace sortie::pilot {

sim::Input Predictor::controls(const PredictedPlane& plane, int turn) const {
  const int angle = sim::wrap_angle(plane.angle + turn);
  const bool inverted =
      plane.parked || plane.stalled ? plane.inverted : upright_is_inverted(angle, plane.inverted);
  const int pitch = inverted ? -turn : turn;
  const int throttle = std::max(throttle_at(angle), plane.parked ? 1 : 0);

  sim::Input bits = inverted != plane.inverted ? sim::input::kFlip : 0;
  bits |= pitch > 0 ? sim::input::kPullUp : 0;
  bits |= pitch < 0 ? sim::input::kPushDown : 0;
  bits |= plane.throttle < throttle ? sim::input::kThrottleUp : 0;
  bits |= plane.throttle > throttle ? sim::input::kThrottleDown : 0;
  return bits;
}

void Predictor::coast(PredictedPlane& plane, int turn) const {
  sim::Thing thing = me_.plane;
  thing.set_position(plane.position);
  thing.set_velocity(plane.velocity);
  thing.angle = plane.angle;
  sim::Seat seat{.roll = plane.inverted ? 1 : 0,
                 .speed = plane.speed,
                 .throttle = plane.throttle,
                 .parked = plane.parked,
                 .fuel = sim::kFullFuel};  // No turn helps against an empty tank.
  sim::coast(stage_, thing, seat, controls(plane, turn), tick_ + plane.age);
  plane = read(thing, seat, plane.age + 1);
}

PredictedPlane Predictor::read(const sim::Thing& plane, const sim::Seat& seat, int age) const {
  return {
      .position = plane.position(),
      .velocity = plane.velocity(),
      .picture = &picture_at(plane.angle, seat.inverted()),
      .angle = plane.angle,
      .speed = seat.speed,
      .throttle = seat.throttle,
      .age = age,
      .inverted = seat.inverted(),
      .parked = seat.parked,
      .stalled = sim::in_stall(plane),
      .ordinary = !seat.parked && seat.speed >= stage_.speeds.min && plane.y.whole() < stage_.mission().sky};
}

}  // namespace sortie::pilot
