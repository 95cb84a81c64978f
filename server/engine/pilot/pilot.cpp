#include "pilot/pilot.h"

#include "pilot/gunnery.h"
#include "pilot/navigation.h"
#include "pilot/tactics.h"

namespace sortie::pilot {
namespace {

sim::Input carry_out(const PilotContext& me, const Decision& decision) {
  if (!decision.course) return 0;
  sim::Input bits = steer(me, *decision.course);
  bits |= decision.course->landing ? sim::input::kHome : 0;
  bits |= decision.target != nullptr ? fire_at(me, *decision.target) : 0;
  // A bomb keeps pace with the plane at first, so a turn would fly into it.
  const bool steady = !sim::pressed(bits, sim::input::kPullUp | sim::input::kPushDown);
  bits |= decision.bombing && steady && has_bomb_on_target(me, decision.target) ? sim::input::kBomb : 0;
  bits |= wants_flare(me) ? sim::input::kFlare : 0;
  return bits;
}

}  // namespace

sim::Input fly(const sim::World& world, int seat, Skill skill) {
  const PilotContext me(world, seat, skill);
  return sim::is_alive(me.plane) ? carry_out(me, decide(me)) : 0;
}

sim::Input guard(const sim::World& world, int seat, int intruder, Skill skill) {
  const PilotContext me(world, seat, skill);
  return sim::is_alive(me.plane) ? carry_out(me, decide_as_guard(me, intruder)) : 0;
}

sim::Input fly_home(const sim::World& world, int seat) {
  const PilotContext me(world, seat, kDefaultSkill);
  if (!sim::is_alive(me.plane)) return sim::input::kHome;
  if (me.seat.parked) return sim::input::kHome | (me.seat.throttle > 0 ? sim::input::kThrottleDown : 0);
  return sim::input::kHome | steer(me, course_for_home(me));
}

sim::Input assist(const sim::World& world, int seat, sim::Input keys) {
  using namespace sim::input;
  if (!sim::pressed(keys, kHome) ||
      sim::pressed(keys, kPullUp | kPushDown | kFlip | kThrottleUp | kThrottleDown)) {
    return keys;
  }
  return (keys & ~kScreenPitch) | fly_home(world, seat);
}

}  // namespace sortie::pilot
