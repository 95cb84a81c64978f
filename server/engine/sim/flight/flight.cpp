#include "sim/flight/flight.h"

#include <algorithm>

#include "sim/flight/handling.h"
#include "sim/flight/motion.h"

namespace sortie::sim {
namespace {

constexpr int kStallAngle = 14;
constexpr int kStallSwingTicks = 6;
constexpr int kWreckTicks = 10;
constexpr int kWreckTicksAtHome = 20;
constexpr int kHomeGround = 32;  // pixels

void flip(Seat& seat) { seat.roll = seat.inverted() ? 0 : 1; }

void stall(Thing& plane, Seat& seat, FlightReport& report) {
  plane.status = is_wounded(plane) ? Status::WoundedStalled : Status::Stalled;
  plane.set_velocity({});
  plane.angle = kStallAngle;
  plane.timer = kStallSwingTicks;
  seat.speed = 0;
  seat.roll = 0;
  seat.parked = false;
  report.stalled = true;
}

bool can_stall(const Stage& stage, const Thing& plane) { return stage.loadouts[plane.seat].stalls; }

// At the ceiling, a plane that cannot stall is pointed straight down instead.
void meet_ceiling(const Stage& stage, Thing& plane, Seat& seat, FlightReport& report) {
  if (can_stall(stage, plane)) return stall(plane, seat, report);
  plane.angle = kDown;
  plane.set_velocity(polar(seat.speed, kDown));
}

void stall_or_recover(const Stage& stage, Thing& plane, Seat& seat, FlightReport& report) {
  if (!in_stall(plane)) {
    if (plane.y.whole() >= stage.mission().sky) meet_ceiling(stage, plane, seat, report);
  } else if (plane.angle == kDown && seat.speed >= stage.speeds.min) {
    plane.status = is_wounded(plane) ? Status::Wounded : Status::Flying;
  }
}

// Returns false, having changed nothing, if the plane would lose all its speed.
bool turn_and_accelerate(const Stage& stage, Thing& plane, Seat& seat, int pitch, Tick tick) {
  const int angle = wrap_angle(seat.inverted() ? plane.angle - pitch : plane.angle + pitch);
  int speed = seat.speed;
  if (speed_changes_on(tick)) {
    const bool too_slow = !in_stall(plane) && speed < stage.speeds.min && can_stall(stage, plane);
    speed += too_slow ? -1 : sign(steady_speed(stage.speeds, seat.throttle, angle) - speed);
  }
  if (pitch == 0 && speed == seat.speed) return true;

  if (seat.parked)
    speed = seat.throttle > 0 || pitch != 0 ? stage.speeds.min : 0;
  else if (!in_stall(plane) && speed <= 0 && can_stall(stage, plane))
    return false;
  else if (!in_stall(plane))
    speed = std::max(speed, 1);
  seat.speed = speed;
  plane.angle = angle;
  plane.set_velocity(in_stall(plane) ? Vector::of(0, -speed) : polar(speed, angle));
  return true;
}

// A stalled plane swings from side to side like a leaf.
void swing(Thing& plane, Seat& seat) {
  if (timer_expires(plane, kStallSwingTicks)) {
    flip(seat);
    plane.angle = wrap_angle(kLeft - plane.angle);
  }
}

// Pulling up draws out the fall, until the plane has no way on and goes into a tailspin.
void fall(Thing& plane, Seat& seat, int pitch) {
  const int vx = plane.vx.whole();
  const bool sinking = plane.vy.whole() < 0;
  plane.timer -= 2;
  if (sinking && vx != 0) plane.timer += seat.inverted() != (vx < 0) ? -pitch : pitch;
  if (plane.timer <= 0) {
    seat.roll += sinking && vx == 0 ? 1 : 0;
    apply_gravity(plane, kTerminalSpeed);
    plane.timer = kFallTimer;
  }
  plane.angle = 2 * octant(plane.velocity());
}

void fly_alive(const Stage& stage, Thing& plane, Seat& seat, int pitch, Tick tick, FlightReport& report) {
  // Stalling for lack of speed starts the step again. A stalled plane cannot stall, so that happens once.
  for (FiringPose& pose : report.poses) {
    stall_or_recover(stage, plane, seat, report);
    if (seat.fuel <= 0 && !seat.parked) {
      report.out_of_fuel = true;
      start_falling(plane, seat);
      fall(plane, seat, pitch);
      return;
    }
    pose = pose_of(plane, seat);
    ++report.weapon_turns;
    if (turn_and_accelerate(stage, plane, seat, pitch, tick)) break;
    stall(plane, seat, report);
  }
  if (in_stall(plane)) swing(plane, seat);
  seat.fuel -= seat.speed;
  seat.parked = seat.parked && seat.speed == 0;
}

}  // namespace

int apply_controls(Thing& plane, Seat& seat, Input bits, Tick tick) {
  if (plane.status == Status::Crashed || plane.status == Status::Out ||
      !answers_controls(is_wounded(plane), tick)) {
    return 0;
  }
  const int pitch = (pressed(bits, input::kPullUp) ? 1 : 0) - (pressed(bits, input::kPushDown) ? 1 : 0);
  const bool swapped = pressed(bits, input::kScreenPitch) && seat.inverted();
  if (pressed(bits, input::kFlip) && !seat.parked) flip(seat);
  if (pressed(bits, input::kThrottleDown)) seat.throttle = std::max(seat.throttle - 1, 0);
  if (pressed(bits, input::kThrottleUp)) seat.throttle = std::min(seat.throttle + 1, kMaxThrottle);
  return swapped ? -pitch : pitch;
}

FlightReport fly(const Stage& stage, Thing& plane, Seat& seat, int pitch, Tick tick) {
  FlightReport report;
  if (is_alive(plane))
    fly_alive(stage, plane, seat, pitch, tick, report);
  else if (plane.status == Status::Falling)
    fall(plane, seat, pitch);
  else if (plane.status == Status::Crashed)
    --plane.timer;
  return report;
}

int plane_picture(const Stage& stage, const Thing& plane, const Seat& seat) {
  const StagedKind& kind = stage.kinds[plane.kind];
  if (plane.status == Status::Falling && plane.vx.whole() == 0 && plane.vy.whole() < 0)
    return kind.wreck_picture(seat.roll % kTailspinFrames);
  return flying_picture(kind, plane.angle, seat.inverted());
}

void coast(const Stage& stage, Thing& plane, Seat& seat, Input bits, Tick tick) {
  fly(stage, plane, seat, apply_controls(plane, seat, bits, tick), tick);
  plane.picture = plane_picture(stage, plane, seat);
  advance(stage, plane);
}

void start_falling(Thing& plane, Seat& seat) {
  plane.status = Status::Falling;
  plane.set_velocity({plane.vx.floor(), plane.vy.floor()});
  plane.timer = kFallTimer;
  seat.parked = false;
}

void come_to_rest(Thing& plane, Seat& seat) {
  plane.angle = wrap_angle(plane.angle + (plane.vx.whole() < 0 ? 2 : -2));
  plane.status = Status::Crashed;
  plane.set_velocity({});
  plane.timer = is_near_home(plane, seat, kHomeGround) ? kWreckTicksAtHome : kWreckTicks;
  seat.speed = 0;
  seat.parked = false;
}

}  // namespace sortie::sim
