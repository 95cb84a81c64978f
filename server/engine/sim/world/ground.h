// The heightmap: reading it, and digging craters in it.
#pragma once

#include "sim/world/world.h"

namespace sortie::sim {

inline constexpr int kCraterColumns = 8;

// Over the columns from `left` to `right`, both included.
int highest_ground(const World& world, int left, int right);
int lowest_ground(const World& world, int left, int right);

// Digs from column `left` on, and wakes what stood there. Craters dug in any order leave the same ground.
void dig_crater(World& world, int left);

}  // namespace sortie::sim
