#include "sim/things/targets.h"

#include "sim/things/guns.h"

namespace sortie::sim {
namespace {

constexpr int kDriftScale = Fixed::kOne / kUnit / 2;  // from a sine to at most half a pixel a tick
constexpr int kSwayTicks = 7;
constexpr int kBobTicks = 3;

// At level 1 a target keeps to its kind's period, and from level 2 it never pauses.
bool target_is_loaded(const World& world, const StagedKind& kind) {
  const int level = world.stage->game().level;
  return kind.weapon_kind != kNone && (level > 1 || (level == 1 && (world.tick + 1) % kind.fire_period == 0));
}

}  // namespace

Fate move_target(Step& step, Thing& target) {
  const StagedKind& kind = step.world.kind_of(target);
  const bool standing = target.status == Status::Active;
  if (standing && target_is_loaded(step.world, kind)) try_to_fire(step, target);
  target.dents = std::max(target.dents - 1, 0);
  show_standing(step.stage, target,
                standing ? kind.picture(0, target.transform) : kind.wreck_picture(0, target.transform));
  return Fate::Stays;
}

Fate move_balloon(Step& step, Thing& balloon) {
  const StagedKind& kind = step.world.kind_of(balloon);
  if (step.stage.targets_fire() && kind.weapon_kind != kNone && step.world.tick % kind.fire_period == 0)
    try_to_fire(step, balloon);
  const Tick phase = step.world.tick + balloon.left;
  const int sway = sine(static_cast<int>(phase / kSwayTicks));
  const int bob = sine(static_cast<int>(phase / kBobTicks));
  balloon.set_velocity({{sway * kDriftScale}, {bob * kDriftScale}});
  advance(step.stage, balloon);
  const int lean = magnitude(sway) >= sine(2) ? sign(sway) : 0;
  balloon.picture = kind.picture(1 + lean, balloon.transform);
  return Fate::Stays;
}

}  // namespace sortie::sim
