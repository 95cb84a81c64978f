#include "pilot/steering.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <optional>

#include "pilot/hazard_map.h"
#include "sim/flight/flight.h"

namespace sortie::pilot {
namespace {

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

int turn_towards_level(int angle) { return sim::sine(angle) * sim::cosine(angle) > 0 ? -1 : 1; }

enum class Outcome : std::uint8_t { Flying, Crashed, Landed };

// A manoeuvre flown some way into the future.
struct Rollout {
  PredictedPlane plane;
  int cost = 0;
  Outcome outcome = Outcome::Flying;
};

class Planner {
 public:
  Planner(const PilotContext& me, const Course& course)
      : me_(me), course_(course), predictor_(me, course.speed), start_{predictor_.start()}, hazards_(me) {}

  [[nodiscard]] sim::Input controls() {
    const std::optional<int> final_approach = turn_that_lands();
    return predictor_.controls(start_.plane, final_approach ? *final_approach : safest_turn(wanted_turn()));
  }

 private:
  [[nodiscard]] bool goes_on(const Rollout& rollout, int bound) const {
    return rollout.cost < bound && rollout.outcome == Outcome::Flying &&
           rollout.plane.age < hazards_.horizon();
  }

  // Returns whether it is still flying.
  bool extend(Rollout& rollout, int turn) {
    PredictedPlane& plane = rollout.plane;
    const sim::Vector from = plane.position;
    predictor_.fly(plane, turn);
    if (hazards_.crashes(plane, from)) {
      // The sooner, the worse.
      rollout.cost += HazardMap::kCrashCost * (hazards_.horizon() + 1 - plane.age);
      rollout.outcome = Outcome::Crashed;
      return false;
    }
    rollout.cost += hazards_.risk(plane);
    if (!course_.landing ||
        !sim::is_near_home({.x = plane.position.x, .y = plane.position.y}, me_.seat, sim::kLandingDistance)) {
      return true;
    }
    rollout.outcome = Outcome::Landed;
    return false;
  }

  // It gives up once the cost reaches `bound`.
  [[nodiscard]] int cost_straight_on(const Rollout& from, int bound) {
    const int horizon = hazards_.horizon_straight_on(from.plane);
    if (from.outcome != Outcome::Flying || from.plane.age >= horizon) return from.cost;
    if (bound <= HazardMap::kCrashCost && !course_.landing && hazards_.must_meet_ceiling(from.plane))
      return bound;
    Rollout rollout = from;
    while (rollout.cost < bound && extend(rollout, kStraight) && rollout.plane.age < horizon) {
    }
    return rollout.cost;
  }

  [[nodiscard]] bool lands_straight_on(Rollout rollout) {
    while (goes_on(rollout, 1)) extend(rollout, kStraight);
    return rollout.outcome == Outcome::Landed;
  }

  [[nodiscard]] int cost_of_levelling_out(Rollout rollout, int bound) {
    const int turn = turn_towards_level(rollout.plane.angle);
    while (sim::sine(rollout.plane.angle) != 0 && goes_on(rollout, bound)) extend(rollout, turn);
    return cost_straight_on(rollout, bound);
  }

  // The cost of the best way on: a turn of any length, either way, and then straight ahead. What is left of
  // such a way a tick later is again such a way, so a plane that has one never loses it.
  [[nodiscard]] int cheapest_escape(const Rollout& from, int bound) {
    // Levelling out is one of them, and most often leaves nothing better to look for.
    int best = std::min(bound, cost_of_levelling_out(from, bound));
    if (best <= from.cost) return best;
    if (sim::sine(from.plane.angle) != 0) best = std::min(best, cost_straight_on(from, best));
    const int towards_level = turn_towards_level(from.plane.angle);
    for (const int turn : {-towards_level, towards_level}) {
      for (Rollout rollout = from; best > from.cost && goes_on(rollout, best);) {
        const bool turns = predictor_.can_steer(rollout.plane);
        extend(rollout, turn);
        if (turns) best = std::min(best, cost_straight_on(rollout, best));
      }
    }
    return best;
  }

  [[nodiscard]] int safest_turn(int wanted) {
    if (!predictor_.can_steer(start_.plane)) return wanted;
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
  [[nodiscard]] std::optional<int> turn_that_lands() {
    const int reach = hazards_.horizon() * me_.seat.speed;
    if (!course_.landing || !sim::is_near_home(me_.plane, me_.seat, reach)) return std::nullopt;
    if (lands_straight_on(start_)) return kStraight;
    std::array turning{start_, start_};
    for (int length = 1; length <= hazards_.horizon(); ++length) {
      for (int way = 0; way < 2; ++way) {
        const int turn = way == 0 ? me_.facing() : -me_.facing();
        if (Rollout& rollout = turning[way]; goes_on(rollout, 1)) {
          extend(rollout, turn);
          if (lands_straight_on(rollout)) return turn;
        }
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] bool has_room_to_turn(int turn, int heading) {
    PredictedPlane plane = start_.plane;
    while (plane.angle != heading) {
      const sim::Vector from = plane.position;
      predictor_.fly(plane, turn);
      if (hazards_.crashes(plane, from)) return false;
    }
    return true;
  }

  // Turning towards a point inside the turning circle only goes round it.
  [[nodiscard]] bool would_orbit(int turn) const {
    const int radius = turning_radius(me_.seat.speed * (sim::is_wounded(me_.plane) ? 2 : 1));
    const sim::Pixel offset = sim::pixel_of(sim::polar(radius, me_.plane.angle + turn * sim::kUp));
    const std::int64_t dx = me_.at.x + offset.x - course_.goal.x;
    const std::int64_t dy = me_.at.y + offset.y - course_.goal.y;
    const std::int64_t inside = std::max(radius - sim::kLandingDistance / 2, 0);
    return dx * dx + dy * dy < inside * inside;
  }

  // To face the other way it dives, which gains speed, whichever way it flies.
  [[nodiscard]] int turn_towards(int heading) const {
    const int steps = steps_between(me_.plane.angle, heading);
    return steps == sim::kLeft ? -me_.facing() : sim::sign(steps);
  }

  [[nodiscard]] int wanted_turn() {
    if (course_.holds_heading) return kStraight;
    const int heading = bearing(me_.at, course_.goal);
    const int turn = turn_towards(heading);
    if (turn != kStraight && would_orbit(turn)) return kStraight;
    const int way = sim::sign(sim::cosine(heading));
    if (way * sim::cosine(me_.plane.angle) >= 0) return turn;
    return turn_about(turn, way > 0 ? sim::kRight : sim::kLeft);
  }

  // Turning about takes half a loop, over the top or underneath, and room for it.
  [[nodiscard]] int turn_about(int shorter_way, int heading) {
    for (const int turn : {shorter_way, -shorter_way})
      if (has_room_to_turn(turn, heading)) return turn;
    // The ceiling is flat and the ground is not, so the surest room is from just under the ceiling.
    return turn_towards(sim::wrap_angle(heading + sim::kLeft) + me_.facing());
  }

  const PilotContext& me_;
  const Course& course_;
  Predictor predictor_;
  Rollout start_;
  HazardMap hazards_;
};

}  // namespace

sim::Input steer(const PilotContext& me, const Course& course) {
  if (sim::in_stall(me.plane)) {
    const Predictor diving(me, me.stage.speeds.max + sim::kMaxThrottle);
    return diving.controls(diving.start(), sim::sign(steps_between(me.plane.angle, sim::kDown)));
  }
  return Planner(me, course).controls();
}

}  // namespace sortie::pilot
