// The field on which Chocolate Doom's blasts were counted: 10,000 things of radius 16 on 32 by 32 cells, and
// 1,000 blasts of reach 128, all placed by one linear congruential generator.
#pragma once

#include <vector>

#include "sim/world/world.h"

namespace sortie::support {

struct BlastField {
  static constexpr int kBlasts = 1000;

  explicit BlastField(bool no_margin, int power = 128);

  sim::World world;  // Nothing in it dies, moves or collides.
  std::vector<sim::Explosion> blasts;
};

}  // namespace sortie::support
