// Flies a pilot's plane ahead of the world, to see where a manoeuvre leads.
#pragma once

#include <algorithm>

#include "pilot/context.h"
#include "sim/flight/handling.h"
#include "sim/flight/motion.h"

namespace sortie::pilot {

// A turn is 1 for a step anticlockwise, -1 for a step clockwise, or 0.
inline constexpr int kStraight = 0;

// A sixteen-sided loop is 5.1 of its sides across.
constexpr int turning_radius(int pixels_a_step) { return pixels_a_step * 41 / 16; }

// The part of a plane and its seat that a manoeuvre changes.
struct PredictedPlane {
  sim::Vector position;
  sim::Vector velocity;
  const sim::Picture* picture = nullptr;
  int angle = 0;
  int speed = 0;
  int throttle = 0;
  int age = 0;  // ticks ahead of the world
  bool inverted = false;
  bool parked = false;
  bool stalled = false;
  bool ordinary = false;  // It is in the air, under the ceiling and too fast to stall.
  bool trimmed = false;   // It needs no controls to fly straight on.

  [[nodiscard]] sim::Box box() const { return picture->box_at(sim::pixel_of(position)); }
};

class Predictor {
 public:
  Predictor(const PilotContext& me, int wanted_speed)
      : me_(me),
        stage_(me.stage),
        kind_(me.world.kind_of(me.plane)),
        tick_(me.world.tick),
        level_throttle_(wanted_speed - me.stage.speeds.min),
        wounded_(sim::is_wounded(me.plane)) {}

  [[nodiscard]] PredictedPlane start() const { return read(me_.plane, me_.seat, 0); }

  [[nodiscard]] const sim::Picture& picture_at(int angle, bool inverted) const {
    return stage_.pictures[sim::flying_picture(kind_, angle, inverted)];
  }

  // Whether the controls have any effect on its next tick.
  [[nodiscard]] bool can_steer(const PredictedPlane& plane) const {
    return sim::answers_controls(wounded_, tick_ + plane.age);
  }

  // Makes the turn, keeps the plane upright, and holds the wanted speed without ever sinking into a stall.
  [[nodiscard]] sim::Input controls(const PredictedPlane& plane, int turn) const;

  // One tick on those controls, by the whole flight model. The plane must not be stalled.
  void coast(PredictedPlane& plane, int turn) const;

  // The same, and in ordinary flight several times quicker.
  void fly(PredictedPlane& plane, int turn) const {
    if (!plane.ordinary) [[unlikely]]
      return coast(plane, turn);
    if ((turn != kStraight || !plane.trimmed) && can_steer(plane)) {
      plane.angle = sim::wrap_angle(plane.angle + turn);
      plane.inverted = upright_is_inverted(plane.angle, plane.inverted);
      plane.picture = &picture_at(plane.angle, plane.inverted);
      plane.throttle = towards(plane.throttle, throttle_at(plane.angle));
      plane.trimmed = plane.throttle == throttle_at(plane.angle);
      if (turn != kStraight) plane.velocity = sim::polar(plane.speed, plane.angle);
    }
    if (sim::speed_changes_on(tick_ + plane.age)) {
      if (const int steady = sim::steady_speed(stage_.speeds, plane.throttle, plane.angle);
          steady != plane.speed) {
        plane.speed = towards(plane.speed, steady);
        plane.velocity = sim::polar(plane.speed, plane.angle);
        plane.ordinary = plane.speed >= stage_.speeds.min;
      }
    }
    plane.position = sim::advanced(stage_, plane.position, plane.velocity);
    ++plane.age;
  }

 private:
  static constexpr int towards(int value, int goal) {
    return value == goal ? value : value + (value < goal ? 1 : -1);
  }
  // Pointing straight up or down, either way up will do.
  static constexpr bool upright_is_inverted(int angle, bool inverted) {
    return sim::cosine(angle) == 0 ? inverted : sim::cosine(angle) < 0;
  }
  [[nodiscard]] int throttle_at(int angle) const {
    return std::clamp(level_throttle_ - sim::kSlope[angle], 0, sim::kMaxThrottle);
  }
  [[nodiscard]] PredictedPlane read(const sim::Thing& plane, const sim::Seat& seat, int age) const;

  const PilotContext& me_;
  const sim::Stage& stage_;
  const sim::StagedKind& kind_;
  sim::Tick tick_;
  int level_throttle_;
  bool wounded_;
};

}  // namespace sortie::pilot
