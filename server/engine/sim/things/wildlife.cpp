#include "sim/things/wildlife.h"

#include "sim/world/ground.h"

namespace sortie::sim {
namespace {

bool path_is_blocked(const World& world, const Thing& bird) {
  constexpr int kLookAhead = 19;
  constexpr int kHeadroom = 10;
  const int left = bird.x.whole() - (bird.vx.whole() < 0 ? kLookAhead : 0);
  const int right = left + kLookAhead;
  const int clearance = bird.y.whole() + kHeadroom;
  return left < 0 || right >= world.stage->width ||
         (world.stage->highest_ground > clearance && highest_ground(world, left, right) > clearance);
}

}  // namespace

void veer(const World& world, Thing& bird) {
  bird.set_velocity({Fixed::of(static_cast<int>(world.tick % 8) - 4), -bird.vy});
  if (path_is_blocked(world, bird)) bird.vx = -bird.vx;
  bird.timer = kBirdFlapTicks;
  bird.status = Status::Active;
}

MoveResult move_ox(TickContext& ctx, Thing& ox) {
  const StagedKind& kind = ctx.world.kind_of(ox);
  ox.picture =
      ox.status == Status::Active ? kind.picture(0, ox.transform) : kind.wreck_picture(0, ox.transform);
  return MoveResult::Stays;
}

}  // namespace sortie::sim
