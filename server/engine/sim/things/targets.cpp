#include "sim/things/targets.h"

#include "sim/things/guns.h"

namespace sortie::sim {
namespace {

// At level 1 a target keeps to its kind's period, and from level 2 it never pauses.
bool target_is_loaded(const World& world, const StagedKind& kind) {
  const int level = world.stage->game().level;
  return kind.weapon_kind != kNone && (level > 1 || (level == 1 && (world.tick + 1) % kind.fire_period == 0));
}

}  // namespace

MoveResult move_target(TickContext& ctx, Thing& target) {
  const StagedKind& kind = ctx.world.kind_of(target);
  const bool standing = target.status == Status::Active;
  if (standing && target_is_loaded(ctx.world, kind)) try_to_fire(ctx, target);
  target.dents = std::max(target.dents - 1, 0);
  show_standing(ctx.stage, target,
                standing ? kind.picture(0, target.transform) : kind.wreck_picture(0, target.transform));
  return MoveResult::Stays;
}

}  // namespace sortie::sim
