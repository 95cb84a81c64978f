#include "sim/things/wildlife.h"

#include "sim/world/ground.h"
#include "sim/world/table.h"

namespace sortie::sim {
namespace {

struct Departure {
  Pixel offset;
  Pixel velocity;
};

constexpr std::array<Departure, kBirdsInFlock> kDepartures{{
    {{8, -16}, {-2, -1}},
    {{3, -1}, {2, -2}},
    {{0, -8}, {-3, -1}},
    {{6, -3}, {3, -2}},
    {{7, -12}, {-1, -1}},
    {{14, -10}, {1, -2}},
    {{10, -7}, {0, -1}},
    {{12, -14}, {0, -2}},
}};

void flap(const World& world, Thing& flier, int period) {
  if (timer_rings(flier, period)) {
    flier.frame = 1 - flier.frame;
    flier.picture = world.kind_of(flier).picture(flier.frame);
  }
}

bool way_is_barred(const World& world, const Thing& bird) {
  constexpr int kLookAhead = 19;
  constexpr int kHeadroom = 10;
  const int left = bird.x.whole() - (bird.vx.whole() < 0 ? kLookAhead : 0);
  const int right = left + kLookAhead;
  return left < 0 || right >= world.stage->width ||
         highest_ground(world, left, right) > bird.y.whole() + kHeadroom;
}

[[gnu::noinline]] void veer(const World& world, Thing& bird) {
  bird.set_velocity({Fixed::of(static_cast<int>(world.tick % 8) - 4), -bird.vy});
  if (way_is_barred(world, bird)) bird.vx = -bird.vx;
  bird.timer = kBirdFlapTicks;
  bird.status = Status::Active;
}

}  // namespace

Thing make_bird(const Stage& stage, const Thing& flock, int number) {
  const auto& [offset, velocity] = kDepartures[number];
  Thing bird = make_thing(stage, stage.standard.bird,
                          Vector::of(flock.x.whole() + offset.x, flock.y.whole() + offset.y));
  bird.set_velocity(Vector::of(velocity.x, velocity.y));
  bird.cause = flock.cause;
  return bird;
}

Fate move_ox(Step& step, Thing& ox) {
  const StagedKind& kind = step.world.kind_of(ox);
  ox.picture =
      ox.status == Status::Active ? kind.picture(0, ox.transform) : kind.wreck_picture(0, ox.transform);
  return Fate::Stays;
}

Fate move_flock(Step& step, Thing& flock) {
  flap(step.world, flock, kFlockFlapTicks);
  if (flock.x.whole() < flock.left)
    flock.vx = Fixed::of(kFlockSpeed);
  else if (flock.x.whole() > flock.right)
    flock.vx = Fixed::of(-kFlockSpeed);
  advance(step.stage, flock);
  return Fate::Stays;
}

Fate move_bird(Step& step, Thing& bird) {
  if (bird.status == Status::Startled)
    veer(step.world, bird);
  else
    flap(step.world, bird, kBirdFlapTicks);
  advance(step.stage, bird);
  if (bird.y.whole() >= step.stage.mission().sky || is_underground(step.world, bird)) {
    bird.y -= bird.vy;
    bird.status = Status::Startled;
  }
  return Fate::Stays;
}

}  // namespace sortie::sim
