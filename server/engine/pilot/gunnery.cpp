#include "pilot/gunnery.h"

#include <algorithm>
#include <cstdint>
#include <optional>

#include "pilot/allowance.h"
#include "pilot/tactics.h"
#include "sim/collision/contacts.h"
#include "sim/flight/motion.h"
#include "sim/flight/weapons.h"

namespace sortie::pilot {
namespace {

// Beyond this a moving target is anywhere.
constexpr int kLongestShotTicks = 20;

const sim::StagedKind& gun_of(const PilotContext& me) { return me.stage.kinds[me.loadout.gun.kind]; }

int shot_ticks(const PilotContext& me) { return std::min(gun_of(me).life - 1, kLongestShotTicks); }

int gun_reach(const PilotContext& me) {
  return shot_ticks(me) * (me.seat.speed + gun_of(me).launch_speed + me.stage.speeds.max);
}

sim::Vector expected_velocity(const PilotContext& me, const sim::Thing& target) {
  return me.traits.leads_target ? target.velocity() : sim::Vector{};
}

// Whether a coordinate that changes evenly is on one side of the pixels `low` to `high` for all of these
// ticks.
bool stays_outside(sim::Fixed start, sim::Fixed change, int ticks, int low, int high) {
  const std::int64_t end = (start.raw + std::int64_t{change.raw} * ticks) >> sim::Fixed::kFractionBits;
  return (start.whole() < low && end < low) || (start.whole() > high && end > high);
}

// The tick of its flight on which the weapon's middle comes within `margin` of the box of a thing that keeps
// this velocity.
std::optional<int> ticks_to_hit(const PilotContext& me, const sim::Thing& weapon, const sim::Thing& thing,
                                sim::Vector velocity, int margin) {
  const sim::Box box = me.world.box_of(thing).grown(margin);
  sim::Vector point = me.world.centre_of(weapon);
  sim::Vector closing = weapon.velocity() - velocity;
  const sim::Fixed gravity = me.world.kind_of(weapon).gravity;
  const int last = shot_ticks(me);
  if (stays_outside(point.x, closing.x, last, box.left, box.right) ||
      (gravity == sim::Fixed{} && stays_outside(point.y, closing.y, last, box.bottom, box.top))) {
    return std::nullopt;
  }
  for (int tick = 1; tick <= last; ++tick) {
    point = point + closing;
    closing.y -= gravity;
    if (box.contains(sim::pixel_of(point))) return tick;
  }
  return std::nullopt;
}

bool endangers_ally(const PilotContext& me, const sim::Thing& weapon) {
  constexpr int kMargin = 4;
  const int reach = gun_reach(me);
  for (const int seat : me.stage.teammates[me.number] - sim::SeatSet::of(me.number)) {
    const sim::Thing& ally = me.world.plane_of(seat);
    if (sim::is_alive(ally) && sim::magnitude(ally.x.whole() - me.at.x) < reach &&
        ticks_to_hit(me, weapon, ally, ally.velocity(), kMargin)) {
      return true;
    }
  }
  return false;
}

bool has_missile_on_target(const PilotContext& me, const sim::Thing& target, const sim::FiringPose& pose) {
  // Any closer, and the pilot flies into the debris.
  constexpr int kSafeTicks = 4;
  if (!me.traits.uses_missiles || !me.stage.game().missiles || me.seat.missiles == 0 ||
      me.seat.missile_delay > 0 || target.category != sim::Category::Plane) {
    return false;
  }
  const sim::Thing missile = sim::make_missile(me.stage, me.plane, pose);
  return ticks_to_hit(me, missile, target, target.velocity(), 0).value_or(0) >= kSafeTicks &&
         !endangers_ally(me, missile);
}

// Whether the bomb, where it is, touches an objective and harms nothing else. Empty if it touches nothing.
// The `target` will have moved on. What the pilot cannot afford to look into, it does not bomb.
std::optional<bool> touches_only_objectives(const PilotContext& me, const sim::Thing& bomb,
                                            const sim::Thing* target, Allowance& allowance) {
  const sim::Box box = me.world.box_of(bomb);
  bool objective = false;
  bool harm = false;
  bool touched = false;
  allowance.search(me.world, box.grown(me.stage.largest_extent), [&](const sim::Thing& thing) {
    if (me.world.box_of(thing).overlaps(box) && thing.category != sim::Category::Plane && &thing != target &&
        allowance.spend_on(me.world.picture_of(bomb)) && sim::contact_point(me.world, bomb, thing)) {
      touched = true;
      (is_objective(me.world, me.plane, thing) ? objective : harm) |= sim::is_alive(thing);
    }
  });
  if (allowance.is_gone()) return false;
  return touched ? std::optional(objective && !harm) : std::nullopt;
}

bool meets_after(const PilotContext& me, const sim::Thing& bomb, sim::Thing target, int ticks,
                 Allowance& allowance) {
  target.x += sim::Fixed{expected_velocity(me, target).x.raw * ticks};
  return me.world.box_of(target).overlaps(me.world.box_of(bomb)) &&
         allowance.spend_on(me.world.picture_of(bomb)) && sim::contact_point(me.world, bomb, target);
}

}  // namespace

sim::Pixel aiming_point(const PilotContext& me, const sim::Thing& target) {
  const sim::Vector velocity = expected_velocity(me, target);
  const std::int64_t shot_speed = me.seat.speed + gun_of(me).launch_speed;
  const sim::Vector centre = me.world.centre_of(target);
  std::int64_t x = centre.x.raw;
  std::int64_t y = centre.y.raw;
  std::int64_t rise = velocity.y.raw;  // against a shot, which sinks
  for (int tick = 1; tick <= shot_ticks(me); ++tick) {
    x += velocity.x.raw;
    y += rise;
    rise += gun_of(me).gravity.raw;
    const std::int64_t dx = (x >> sim::Fixed::kFractionBits) - me.at.x;
    const std::int64_t dy = (y >> sim::Fixed::kFractionBits) - me.at.y;
    const std::int64_t range = tick * shot_speed;
    if (dx * dx + dy * dy <= range * range) break;
  }
  return sim::pixel_of({{sim::saturate(x)}, {sim::saturate(y)}});
}

sim::Input fire_at(const PilotContext& me, const sim::Thing& target) {
  // The target may turn into a near miss.
  constexpr int kSpread = 5;
  if (sim::magnitude(target.x.whole() - me.at.x) > gun_reach(me)) return 0;
  const sim::FiringPose pose = sim::pose_of(me.plane, me.seat);
  const sim::Thing shot = sim::make_gun_shot(me.stage, me.plane, pose);
  const bool shoots = me.seat.rounds > 0 &&
                      ticks_to_hit(me, shot, target, expected_velocity(me, target), kSpread) &&
                      !endangers_ally(me, shot);
  const sim::Input bits =
      (shoots ? sim::input::kGun : 0) | (has_missile_on_target(me, target, pose) ? sim::input::kMissile : 0);
  return bits != 0 && me.chance(RandomStream::Trigger, me.traits.trigger_percent) ? bits : 0;
}

bool has_bomb_on_target(const PilotContext& me, const sim::Thing* target) {
  // Any shorter a fall, and the blast reaches the plane.
  constexpr int kSafeTicks = 12;
  constexpr int kLongestFallTicks = 100;
  const bool level = me.plane.angle == (me.seat.inverted() ? sim::kLeft : sim::kRight);
  if (me.seat.bombs == 0 || me.seat.bomb_delay > 0 || me.seat.parked || !level) return false;
  sim::Thing bomb = sim::make_bomb(me.stage, me.plane, sim::pose_of(me.plane, me.seat));
  const sim::StagedKind& kind = me.world.kind_of(bomb);
  Allowance allowance(8192);
  for (int tick = 1; tick <= kLongestFallTicks; ++tick) {
    if (kind.gravity == sim::Fixed{}) sim::apply_drop(bomb);
    if (tick > 1) sim::apply_own_gravity(kind, bomb);
    sim::advance(me.stage, bomb);
    if (target != nullptr && meets_after(me, bomb, *target, tick, allowance)) return tick >= kSafeTicks;
    const int height = bomb.y.whole() - me.world.ground_at(bomb.x.whole());
    if (height > 2 * me.stage.largest_extent + sim::kTerminalSpeed) continue;
    if (const std::optional<bool> worth_it = touches_only_objectives(me, bomb, target, allowance))
      return *worth_it && tick >= kSafeTicks;
    if (!allowance.spend_on(me.world.picture_of(bomb)) || sim::ground_contact(me.world, bomb)) break;
  }
  return false;
}

bool wants_flare(const PilotContext& me) {
  constexpr int kAlarmRange = 48;
  if (!me.traits.dodges_fire || !me.stage.game().missiles || me.seat.flares == 0) return false;
  bool closing = false;
  for_each_awake(me.world, [&](const sim::Thing& thing) {
    if (thing.category != sim::Category::Missile || thing.status != sim::Status::Active ||
        me.is_ally(thing.seat)) {
      return;
    }
    const sim::Pixel missile = me.centre_of(thing);
    const int behind = (me.at.x - missile.x) * me.facing();
    closing |= behind > 0 && behind < kAlarmRange && sim::magnitude(me.at.y - missile.y) < kAlarmRange / 2 &&
               thing.vx.whole() * me.facing() > 0;
  });
  return closing;
}

}  // namespace sortie::pilot
