#include "pilot/steering.h"

#include <limits>
#include <optional>

#include "pilot/hazard_map.h"
#include "sim/flight/flight.h"

namespace sortie::pilot {
namespace {

// For each tick by which a wreck comes before the horizon. It outweighs any risk from moving things.
constexpr int kWreckCost = 10'000;
constexpr int kNoWayYet = std::numeric_limits<int>::max();

int bearing(sim::Pixel from, sim::Pixel to) {
  const auto progress = [&](int angle) {
    return (to.x - from.x) * sim::cosine(angle) + (to.y - from.y) * sim::sine(angle);
  };
  int best = 0;
  for (int angle = 1; angle < sim::kAngles; ++angle) best = progress(angle) > progress(best) ? angle : best;
  return best;
}

// From -7 to 8, anticlockwise.
int steps_between(int from, int to) { return sim::kLeft - sim::wrap_angle(from - to + sim::kLeft); }

// A manoeuvre flown some way into the future.
struct Trial {
  Ghost ghost;
  int cost = 0;
  bool ended = false;
  bool landed = false;
};

class Planner {
 public:
  Planner(const Situation& me, const Course& course)
      : me_(me), course_(course), lookout_(me), start_{{me.plane, me.seat, me.world.tick, course.speed}} {
    start_.ghost.seat.fuel = sim::kFullFuel;  // No turn helps against an empty tank.
  }

  [[nodiscard]] sim::Input controls() const {
    const std::optional<int> final_approach = turn_that_lands();
    return start_.ghost.controls(me_.stage, final_approach ? *final_approach : safest_turn(wanted_turn()));
  }

 private:
  void extend(Trial& trial, int turn) const {
    const sim::Vector from = trial.ghost.plane.position();
    trial.ghost.fly(me_.stage, turn);
    if (lookout_.wrecks(trial.ghost, from)) {
      trial.cost += kWreckCost * std::max(lookout_.horizon() + 1 - trial.ghost.age, 1);
      trial.ended = true;
      return;
    }
    trial.cost += lookout_.risk(trial.ghost);
    trial.landed =
        course_.landing && sim::is_near_home(trial.ghost.plane, trial.ghost.seat, sim::kLandingDistance);
    trial.ended = trial.landed || trial.ghost.age >= lookout_.horizon();
  }

  [[nodiscard]] Trial flown_straight(Trial trial, int bound) const {
    while (!trial.ended && trial.cost < bound) extend(trial, kStraight);
    return trial;
  }

  // The cost of the best way on: a turn of any length, either way, and then straight ahead. What is left of
  // such a way a tick later is again such a way, so a plane that has one never loses it.
  [[nodiscard]] int cheapest_escape(const Trial& from, int bound) const {
    int best = std::min(bound, flown_straight(from, bound).cost);
    std::array turning{from, from};
    for (int length = 1; length < lookout_.horizon() && best > from.cost; ++length) {
      for (int way = 0; way < 2; ++way) {
        Trial& trial = turning[way];
        if (!trial.ended && trial.cost < best) {
          extend(trial, way == 0 ? me_.facing() : -me_.facing());
          best = std::min(best, flown_straight(trial, best).cost);
        }
      }
    }
    return best;
  }

  [[nodiscard]] int safest_turn(int wanted) const {
    const std::array order = wanted == kStraight ? std::array{kStraight, me_.facing(), -me_.facing()}
                                                 : std::array{wanted, kStraight, -wanted};
    int best_turn = wanted;
    int best_cost = kNoWayYet;
    for (const int turn : order) {
      Trial trial = start_;
      extend(trial, turn);
      if (const int cost = cheapest_escape(trial, best_cost); cost < best_cost) {
        best_turn = turn;
        best_cost = cost;
      }
      if (best_cost == 0) break;
    }
    return best_turn;
  }

  // The first turn of a manoeuvre that ends on the runway, if one is in sight.
  [[nodiscard]] std::optional<int> turn_that_lands() const {
    const int reach = lookout_.horizon() * me_.seat.speed;
    if (!course_.landing || !sim::is_near_home(me_.plane, me_.seat, reach)) return std::nullopt;
    if (flown_straight(start_, 1).landed) return kStraight;
    std::array turning{start_, start_};
    for (int length = 1; length <= lookout_.horizon(); ++length) {
      for (int way = 0; way < 2; ++way) {
        const int turn = way == 0 ? me_.facing() : -me_.facing();
        if (Trial& trial = turning[way]; !trial.ended && trial.cost == 0) {
          extend(trial, turn);
          if (flown_straight(trial, 1).landed) return turn;
        }
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] bool has_room_to_turn(int turn, int heading) const {
    Ghost ghost = start_.ghost;
    while (ghost.plane.angle != heading) {
      const sim::Vector from = ghost.plane.position();
      ghost.fly(me_.stage, turn);
      if (lookout_.wrecks(ghost, from)) return false;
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

  [[nodiscard]] int turn_towards(int heading) const {
    return sim::sign(steps_between(me_.plane.angle, heading));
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

  const Situation& me_;
  const Course& course_;
  Lookout lookout_;
  Trial start_;
};

}  // namespace

sim::Input steer(const Situation& me, const Course& course) {
  if (sim::in_stall(me.plane)) {
    const Ghost diving{me.plane, me.seat, me.world.tick, me.stage.speeds.max + sim::kMaxThrottle};
    return diving.controls(me.stage, sim::sign(steps_between(me.plane.angle, sim::kDown)));
  }
  return Planner(me, course).controls();
}

}  // namespace sortie::pilot
