#include "sim/rules/kill_table.h"

#include <array>

#include "sim/flight/flight.h"
#include "sim/world/objectives.h"
#include "sim/world/table.h"

namespace sortie::sim {
namespace {

using Row = std::array<Result, kCountOf<Category>>;

// A row for each victim and a column for each cause, in the order of Category. A cause counts in any state:
// a wreck is still a plane, and a ruin a target.
constexpr std::array<Row, kCountOf<Category>> kill_table() {
  using enum Result;
  // clang-format off
  return {{
    //              plane    shot     bomb     missile  flare    debris   target   balloon  ox       bird   flock  prop     rocket
    /* plane   */ {Heavy,   Light,   Heavy,   Heavy,   None,    Heavy,   Heavy,   Heavy,   Light,   Light, Light, Heavy,   Hurt},
    /* shot    */ {Stop,    Stop,    Stop,    Stop,    Stop,    Stop,    Stop,    Stop,    Stop,    None,  None,  Stop,    None},
    /* bomb    */ {Burst,   Burst,   Burst,   Burst,   Burst,   Burst,   Burst,   Burst,   Burst,   None,  None,  Burst,   None},
    /* missile */ {Burst,   Burst,   Burst,   Burst,   Burst,   Burst,   Burst,   Burst,   Burst,   None,  None,  Burst,   None},
    /* flare   */ {None,    None,    Hasten,  Hasten,  None,    None,    None,    None,    None,    None,  None,  None,    None},
    /* debris  */ {None,    None,    None,    None,    None,    None,    None,    None,    None,    None,  None,  None,    None},
    /* target  */ {Destroy, Dent,    Destroy, Destroy, None,    None,    Destroy, Destroy, Destroy, None,  None,  None,    Hurt},
    /* balloon */ {Destroy, Destroy, Destroy, None,    None,    None,    None,    None,    None,    None,  None,  None,    Hurt},
    /* ox      */ {Destroy, Destroy, Destroy, Destroy, None,    None,    Destroy, Destroy, Destroy, None,  None,  None,    Hurt},
    /* bird    */ {Strike,  Strike,  Strike,  Strike,  Strike,  Strike,  Strike,  Strike,  Strike,  None,  None,  Strike,  Strike},
    /* flock   */ {Scatter, Scatter, Scatter, Scatter, Scatter, Scatter, Scatter, Scatter, Scatter, None,  None,  Scatter, Scatter},
    /* prop    */ {Hurt,    Hurt,    Hurt,    Hurt,    None,    None,    Block,   None,    Block,   None,  None,  Block,   Hurt},
    /* rocket  */ {Burst,   None,    None,    None,    None,    None,    Burst,   Burst,   Burst,   None,  None,  Burst,   None},
  }};
  // clang-format on
}

constexpr auto kKillTable = kill_table();

constexpr Result entry_for(Category victim, Category cause) {
  return kKillTable[static_cast<int>(victim)][static_cast<int>(cause)];
}

// Weapons hit a prop that is solid or shootable; all else only one that is solid. A corpse is neither,
// and nor is what a plane carries or is about to take.
bool prop_is_tangible(const World& world, const Thing& prop, const Thing& other) {
  const StagedKind& kind = world.kind_of(prop);
  const bool weapon = other.category == Category::Shot || bursts_on_contact(other.category);
  if (kind.pickup != Pickup::None && (prop.status == Status::Carried || may_take(world, other, prop)))
    return false;
  return prop.status != Status::Wreck && (kind.solid || (weapon && kind.shootable));
}

// A rocket passes through whoever fired it, and once it has burst it hits only what it burst on.
bool rocket_is_tangible(const Thing& rocket, const Thing& other) {
  return other.id != rocket.source && (rocket.status != Status::Spent || other.id == rocket.struck);
}

// A shot is young on the tick that it is fired, and then it and planes ignore each other.
bool is_young(const World& world, const Thing& shot) { return shot.timer >= world.kind_of(shot).life - 1; }

constexpr bool passes_through_planes(const Seat& seat) { return seat.shelter > 0 || seat.protection > 0; }

bool is_tangible(const World& world, const Thing& thing, const Thing& other) {
  switch (thing.category) {
    case Category::Prop:
      return prop_is_tangible(world, thing, other);
    case Category::Rocket:
      return rocket_is_tangible(thing, other);
    case Category::Shot:
      return other.category != Category::Plane || !is_young(world, thing);
    case Category::Plane:
      return other.category == Category::Plane || !is_protected(world, thing);
    default:
      return true;
  }
}

Result judge_plane(const World& world, const Thing& plane, const Thing& cause, Result result) {
  const Seat& seat = world.seats[plane.seat];
  if (cause.category == Category::Plane &&
      (passes_through_planes(seat) || passes_through_planes(world.seats[cause.seat]))) {
    return passes_through_planes(seat) ? Result::Shelter : Result::None;
  }
  if (world.kind_of(cause).pickup != Pickup::None) return Result::None;
  const bool perched_on = cause.category == Category::Bird && seat.parked;
  return !perched_on && can_be_hurt(world, plane, cause.blame) ? result : Result::None;
}

bool runs_towards(const World& world, const Thing& prop, const Thing& obstacle) {
  const int towards = sign((world.centre_of(obstacle).x - world.centre_of(prop).x).raw);
  return obstacle.status != Status::Wreck && towards != 0 && sign(prop.vx.raw) == towards;
}

}  // namespace

Result judge(const World& world, const Thing& victim, const Thing& cause) {
  const Result result = entry_for(victim.category, cause.category);
  if (result == Result::None || !is_tangible(world, victim, cause) || !is_tangible(world, cause, victim))
    return Result::None;
  switch (victim.category) {
    case Category::Plane:
      return judge_plane(world, victim, cause, result);
    case Category::Bird:
      return is_culpable(world, cause) ? Result::Strike : Result::Startle;
    case Category::Flock:
    case Category::Rocket:
      return victim.status == Status::Spent ? Result::None : result;
    default:
      break;
  }
  if (result == Result::Block) return runs_towards(world, victim, cause) ? result : Result::None;
  return !in_blockmap(victim.category) || can_be_hurt(world, victim, cause.blame) ? result : Result::None;
}

bool can_interact(Category a, Category b) {
  return entry_for(a, b) != Result::None || entry_for(b, a) != Result::None;
}

Result judge_obstacle(const World& world, const Thing& victim) {
  if (victim.category == Category::Plane) {
    return victim.status == Status::Crashed || world.winners.contains(victim.seat) ? Result::None
                                                                                   : Result::Crash;
  }
  return victim.category == Category::Rocket && victim.status == Status::Spent ? Result::None : Result::Burst;
}

bool is_a_friend(const Stage& stage, const Thing& victim, SeatSet blame) {
  if (blame.empty()) return false;
  if (victim.category == Category::Plane)
    return blame != victim.blame && (blame - stage.teammates[victim.seat]).empty();
  return (blame - stage.seats_of(victim.side)).empty();
}

bool is_culpable(const World& world, const Thing& cause) {
  if (cause.category != Category::Plane)
    return cause.category == Category::Shot || bursts_on_contact(cause.category);
  const bool just_downed = cause.status == Status::Falling && cause.timer == kFallTimer;
  return !world.seats[cause.seat].parked && (under_control(cause) || just_downed);
}

}  // namespace sortie::sim
