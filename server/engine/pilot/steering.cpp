#include "pilot/steering.h"

#include <limits>
#include <optional>

#include "pilot/hazard_map.h"
#include "sim/flight/flight.h"

namespace sortie::pilot {
namespace {

// For each tick by which a crash comes before the horizon. It outweighs any risk from moving things.
constexpr int kCrashCost = 10'000;
constexpr int kInfiniteCost = std::numeric_limits<int>::max();

int bearing(sim::Pixel from, sim::Pixel to) {
  const auto progress = [&](int angle) {
    return (to.x - from.x) * sim::cosine(angle) + (to.y - from.y) * sim::sine(angle);
  };
  // It is in the quarter of the circle that the signs point to.
  const int first =
      to.y >= from.y ? (to.x >= from.x ? sim::kRight : sim::kUp) : (to.x < from.x ? sim::kLeft : sim::kDown);
  int best = first;
  while (best < first + sim::kUp && progress(best + 1) > progress(best)) ++best;
  return sim::wrap_angle(best);
}

// From -7 to 8, anticlockwise.
int steps_between(int from, int to) { return sim::kLeft - sim::wrap_angle(from - to + sim::kLeft); }

// A manoeuvre flown some way into the future.
struct Rollout {
  PredictedPlane predicted;
  int cost = 0;
  bool ended = false;
  bool landed = false;
};

class Planner {
 public:
  Planner(const PilotContext& me, const Course& course)
      : me_(me), course_(course), hazards_(me), start_{{me.plane, me.seat, me.world.tick, course.speed}} {
    start_.predicted.seat.fuel = sim::kFullFuel;  // No turn helps against an empty tank.
  }

  [[nodiscard]] sim::Input controls() const {
    const std::optional<int> final_approach = turn_that_lands();
    return start_.predicted.controls(me_.stage,
                                     final_approach ? *final_approach : safest_turn(wanted_turn()));
  }

 private:
  void extend(Rollout& rollout, int turn) const {
    const sim::Vector from = rollout.predicted.plane.position();
    rollout.predicted.fly(me_.stage, turn);
    if (hazards_.crashes(rollout.predicted, from)) {
      rollout.cost += kCrashCost * std::max(hazards_.horizon() + 1 - rollout.predicted.age, 1);
      rollout.ended = true;
      return;
    }
    rollout.cost += hazards_.risk(rollout.predicted);
    rollout.landed = course_.landing && sim::is_near_home(rollout.predicted.plane, rollout.predicted.seat,
                                                          sim::kLandingDistance);
    rollout.ended = rollout.landed || rollout.predicted.age >= hazards_.horizon();
  }

  [[nodiscard]] Rollout flown_straight(Rollout rollout, int bound) const {
    while (!rollout.ended && rollout.cost < bound) extend(rollout, kStraight);
    return rollout;
  }

  // The cost of the best way on: a turn of any length, either way, and then straight ahead. What is left of
  // such a way a tick later is again such a way, so a plane that has one never loses it.
  [[nodiscard]] int cheapest_escape(const Rollout& from, int bound) const {
    int best = std::min(bound, flown_straight(from, bound).cost);
    std::array turning{from, from};
    for (int length = 1; length < hazards_.horizon() && best > from.cost; ++length) {
      for (int way = 0; way < 2; ++way) {
        Rollout& rollout = turning[way];
        if (!rollout.ended && rollout.cost < best) {
          extend(rollout, way == 0 ? me_.facing() : -me_.facing());
          best = std::min(best, flown_straight(rollout, best).cost);
        }
      }
    }
    return best;
  }

  [[nodiscard]] int safest_turn(int wanted) const {
    const std::array order = wanted == kStraight ? std::array{kStraight, me_.facing(), -me_.facing()}
                                                 : std::array{wanted, kStraight, -wanted};
    int best_turn = wanted;
    int best_cost = kInfiniteCost;
    for (const int turn : order) {
      Rollout rollout = start_;
      extend(rollout, turn);
      if (const int cost = cheapest_escape(rollout, best_cost); cost < best_cost) {
        best_turn = turn;
        best_cost = cost;
      }
      if (best_cost == 0) break;
    }
    return best_turn;
  }

  // The first turn of a manoeuvre that ends on the runway, if one is in sight.
  [[nodiscard]] std::optional<int> turn_that_lands() const {
    const int reach = hazards_.horizon() * me_.seat.speed;
    if (!course_.landing || !sim::is_near_home(me_.plane, me_.seat, reach)) return std::nullopt;
    if (flown_straight(start_, 1).landed) return kStraight;
    std::array turning{start_, start_};
    for (int length = 1; length <= hazards_.horizon(); ++length) {
      for (int way = 0; way < 2; ++way) {
        const int turn = way == 0 ? me_.facing() : -me_.facing();
        if (Rollout& rollout = turning[way]; !rollout.ended && rollout.cost == 0) {
          extend(rollout, turn);
          if (flown_straight(rollout, 1).landed) return turn;
        }
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] bool has_room_to_turn(int turn, int heading) const {
    PredictedPlane predicted = start_.predicted;
    while (predicted.plane.angle != heading) {
      const sim::Vector from = predicted.plane.position();
      predicted.fly(me_.stage, turn);
      if (hazards_.crashes(predicted, from)) return false;
    }
    return true;
  }

  // Turning towards a point inside the turning circle only goes round it.
  [[nodiscard]] bool would_orbit(int turn) const {
    const int radius = turning_radius(me_.seat.speed * (sim::is_wounded(me_.plane) ? 2 : 1));
    const sim::Pixel offset = sim::pixel_of(sim::polar(radius, me_.plane.angle + turn * sim::kUp));
    return sim::length(me_.at.x + offset.x - course_.goal.x, me_.at.y + offset.y - course_.goal.y) <
           radius - sim::kLandingDistance / 2;
  }

  // To face the other way it dives, which gains speed, whichever way it flies.
  [[nodiscard]] int turn_towards(int heading) const {
    const int steps = steps_between(me_.plane.angle, heading);
    return steps == sim::kLeft ? -me_.facing() : sim::sign(steps);
  }

  [[nodiscard]] int wanted_turn() const {
    if (course_.holds_heading) return kStraight;
    const int heading = bearing(me_.at, course_.goal);
    const int turn = turn_towards(heading);
    if (turn != kStraight && would_orbit(turn)) return kStraight;
    const int way = sim::sign(sim::cosine(heading));
    if (way * sim::cosine(me_.plane.angle) >= 0) return turn;
    return turn_about(turn, way > 0 ? sim::kRight : sim::kLeft);
  }

  // Turning about takes half a loop, over the top or underneath, and room for it.
  [[nodiscard]] int turn_about(int shorter_way, int heading) const {
    for (const int turn : {shorter_way, -shorter_way})
      if (has_room_to_turn(turn, heading)) return turn;
    // The ceiling is flat and the ground is not, so the surest room is from just under the ceiling.
    return turn_towards(sim::wrap_angle(heading + sim::kLeft) + me_.facing());
  }

  const PilotContext& me_;
  const Course& course_;
  HazardMap hazards_;
  Rollout start_;
};

}  // namespace

sim::Input steer(const PilotContext& me, const Course& course) {
  if (sim::in_stall(me.plane)) {
    const PredictedPlane diving{me.plane, me.seat, me.world.tick, me.stage.speeds.max + sim::kMaxThrottle};
    return diving.controls(me.stage, sim::sign(steps_between(me.plane.angle, sim::kDown)));
  }
  return Planner(me, course).controls();
}

}  // namespace sortie::pilot
