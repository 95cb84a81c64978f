#include "sim/flight/birds.h"

#include <array>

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

}  // namespace

Thing make_bird(const Stage& stage, const Thing& flock, int number) {
  const auto& [offset, velocity] = kDepartures[number];
  Thing bird = make_thing(stage, stage.standard.bird,
                          Vector::of(flock.x.whole() + offset.x, flock.y.whole() + offset.y));
  bird.set_velocity(Vector::of(velocity.x, velocity.y));
  bird.cause = flock.cause;
  return bird;
}

}  // namespace sortie::sim
