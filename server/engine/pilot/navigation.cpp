#include "pilot/navigation.h"

#include <algorithm>

#include "pilot/predictor.h"

namespace sortie::pilot {
namespace {

constexpr int kCombatSpeed = 11;  // pixels a tick; any faster and a loop hardly fits under the ceiling

// Above the ground's guns and below the flocks. Each pilot has a lane of its own, and changes it now and
// then.
int cruising_altitude(const PilotContext& me) {
  constexpr int kHeadroom = 26;
  constexpr int kClearance = 110;
  constexpr int kLanes = 24;
  constexpr sim::Tick kLaneTicks = 64;
  const int highest_obstacle = std::max(me.stage.highest_ground, me.stage.walls.top());
  return std::min(me.stage.mission().sky - kHeadroom, highest_obstacle + kClearance) -
         me.draw(RandomStream::Lane, kLanes, kLaneTicks);
}

Course cruise(const PilotContext& me, int way) {
  const int ahead = 8 * working_speed(me);
  return {.goal = {me.at.x + way * ahead, cruising_altitude(me)}, .speed = working_speed(me)};
}

// Whether, from a little way ahead to the edge of the map, the ground is too high for a plane this fast to
// turn about under the ceiling.
bool faces_dead_end(const PilotContext& me) {
  constexpr int kWarningTicks = 9;
  constexpr int kStride = 16;
  constexpr int kMargin = 44;
  const int highest_usable = me.stage.mission().sky - 2 * turning_radius(working_speed(me)) - kMargin;
  const int start = std::clamp(me.at.x + me.facing() * kWarningTicks * me.seat.speed, 0, me.stage.width - 1);
  // Turning back is no help unless the ground is lower there.
  const int behind = me.world.ground_at(me.at.x - me.facing() * kWarningTicks * me.seat.speed);
  const int good_enough =
      std::max(highest_usable, std::min(behind, me.world.ground_at(me.at.x)) + kStride / 2);
  for (int x = start; x >= 0 && x < me.stage.width; x += me.facing() * kStride)
    if (me.world.ground_at(x) <= good_enough) return false;
  return true;
}

// The part of a zone that is clear of the ground and the ceiling, or the nearest line if none is.
sim::Box airspace_of(const PilotContext& me, sim::Box zone) {
  constexpr int kMargin = 16;
  const int floor = me.world.ground_at((zone.left + zone.right) / 2) + kMargin;
  const int ceiling = std::max(me.stage.mission().sky - kMargin, floor);
  return {zone.left, std::clamp(zone.bottom, floor, ceiling), zone.right,
          std::clamp(zone.top, floor, ceiling)};
}

// A plane points only sixteen ways, so it can keep its gun on a place only from a line that leads there in
// one of them. This joins the line that sinks by `dive` steps, and follows it.
Course follow_line(const PilotContext& me, sim::Pixel to, int dive, int speed) {
  constexpr int kTolerance = 3;
  constexpr int kPixelsPerStep = 24;
  const int ahead = (to.x - me.at.x) * me.facing();
  const int above = me.at.y - to.y - ahead * sim::sine(dive) / sim::cosine(dive);
  const int steps =
      sim::magnitude(above) <= kTolerance ? 0 : 1 + std::min(sim::magnitude(above) / kPixelsPerStep, 1);
  const int sink = dive + sim::sign(above) * steps;
  const sim::Pixel way = sim::pixel_of(sim::polar(kApproachRange, sink));
  return {.goal = {me.at.x + me.facing() * way.x, me.at.y - way.y}, .speed = speed};
}

}  // namespace

int working_speed(const PilotContext& me) {
  return std::clamp(kCombatSpeed, me.stage.speeds.min, me.stage.speeds.max);
}

Course head_for(const PilotContext& me, sim::Pixel place) {
  const int dx = place.x - me.at.x;
  if (faces_dead_end(me)) return cruise(me, -me.facing());
  if (sim::magnitude(dx) > kApproachRange) return cruise(me, sim::sign(dx));
  return {.goal = place, .speed = working_speed(me)};
}

sim::Pixel way_into(const PilotContext& me, const sim::Box& zone) {
  constexpr int kDepth = 20;
  const sim::Box air = airspace_of(me, zone);
  const auto inside = [&](int at, int low, int high) {
    const int depth = std::min(kDepth, (high - low) / 2);
    return std::clamp(at, low + depth, high - depth);
  };
  return {inside(me.at.x, air.left, air.right), inside(me.at.y, air.bottom, air.top)};
}

sim::Pixel middle_of(const PilotContext& me, const sim::Box& zone) {
  const sim::Box air = airspace_of(me, zone);
  return {(air.left + air.right) / 2, (air.bottom + air.top) / 2};
}

Course pass_over(const PilotContext& me, int column, int run_up) {
  constexpr int kEdge = 40;
  const int passed_by = (me.at.x - column) * me.facing();
  const int to_edge = me.facing() > 0 ? me.stage.width - me.at.x : me.at.x;
  const bool turns_back = passed_by > run_up || to_edge < kEdge || faces_dead_end(me);
  return cruise(me, turns_back ? -me.facing() : me.facing());
}

Course strafing_run(const PilotContext& me, sim::Pixel aim) {
  constexpr int kLevelHeight =
      40;  // What is this far above the ground, or this near the ceiling, needs no dive.
  const int speed = working_speed(me);
  const bool lofty = aim.y > me.stage.mission().sky - kLevelHeight;
  const int run_up = (lofty ? 32 : 21) * speed;
  const int break_off = (faces_dead_end(me) ? 12 : 5) * speed;
  const int ahead = (aim.x - me.at.x) * me.facing();
  if (ahead < break_off || ahead > run_up * 4 / 3) return pass_over(me, aim.x, run_up);
  const int dive = lofty || aim.y - me.world.ground_at(aim.x) > kLevelHeight ? 0 : 1;
  return follow_line(me, aim, dive, (speed + me.stage.speeds.min) / 2);
}

Course course_for_home(const PilotContext& me) {
  constexpr int kApproachHeight = 10;  // above the parked plane, and well within the landing distance
  constexpr int kApproachTicks = 18;
  const sim::Vector home = sim::Vector::of(me.seat.home_x, me.seat.home_y + kApproachHeight);
  const sim::Pixel approach_point = sim::pixel_of(home + me.world.half_size(me.plane));
  const int ahead = (approach_point.x - me.at.x) * me.facing();
  const int approach = std::max(kApproachRange, kApproachTicks * me.stage.speeds.min);
  Course course = pass_over(me, approach_point.x, approach * 2 / 3);
  if (ahead > 0 && ahead <= approach) {
    // Staying above the straight line clears whatever stands round the runway.
    course.goal = {approach_point.x, approach_point.y + ahead / 4};
    course.speed = me.stage.speeds.min;
  }
  course.landing = true;
  return course;
}

}  // namespace sortie::pilot
