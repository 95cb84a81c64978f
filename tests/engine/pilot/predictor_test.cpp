#include "pilot/predictor.h"

#include <tuple>

#include <gtest/gtest.h>

#include "mission/load.h"
#include "sim/flight/flight.h"

namespace sortie::pilot {
namespace {

// Flies a turn of that length and then straight on, until the plane stalls or meets the ceiling.
void expect_flight_as_predicted(const sim::World& world, int wanted_speed, int turn, int length) {
  const PilotContext me(world, 0, kDefaultSkill);
  const Predictor predictor(me, wanted_speed);
  PredictedPlane predicted = predictor.start();
  sim::Thing plane = me.plane;
  sim::Seat seat = me.seat;
  for (int age = 0; age < 12 && !predicted.stalled && plane.y.whole() < me.stage.mission().sky; ++age) {
    const int now = age < length ? turn : kStraight;
    sim::coast(me.stage, plane, seat, predictor.controls(predicted, now), world.tick + age);
    predictor.fly(predicted, now);
    ASSERT_TRUE(std::tuple(predicted.position, predicted.angle, predicted.speed, predicted.throttle,
                           predicted.inverted, predicted.stalled, predicted.picture) ==
                std::tuple(plane.position(), plane.angle, seat.speed, seat.throttle, seat.inverted(),
                           sim::in_stall(plane), &world.picture_of(plane)))
        << "from angle " << me.plane.angle << " and speed " << me.seat.speed << " at age " << age;
  }
}

TEST(Predictor, AgreesWithTheFlightModelAtEveryAngleSpeedAndThrottle) {
  sim::World world = sim::make_world(
      sim::make_stage(sim::make_setup(mission::load("dogfight").mission, sim::Ruleset::Fair, 1, 1)));
  sim::Seat& seat = world.seats[0];
  sim::Thing& plane = sim::wake(world, seat.plane);
  expect_flight_as_predicted(world, 9, kStraight, 0);
  seat.parked = false;
  plane.set_position(sim::Vector::of(40, 100));
  int count = 0;
  for (plane.angle = 0; plane.angle < sim::kAngles; ++plane.angle) {
    for (seat.speed = 1; seat.speed <= 13; ++seat.speed) {
      for (seat.throttle = 0; seat.throttle <= sim::kMaxThrottle; ++seat.throttle) {
        plane.set_velocity(sim::polar(seat.speed, plane.angle));
        for (const int turn : {-1, 1}) {
          world.tick = ++count / 7;
          seat.roll = count / 3 % 2;
          plane.status = count % 3 == 0 ? sim::Status::Wounded : sim::Status::Flying;
          ASSERT_NO_FATAL_FAILURE(expect_flight_as_predicted(world, 4 + count % 7, turn, count % 11));
        }
      }
    }
  }
}

}  // namespace
}  // namespace sortie::pilot
