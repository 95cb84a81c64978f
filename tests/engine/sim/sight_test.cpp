// Lines against walls and ground: the shortcuts give what testing everything would.
#include "sim/world/sight.h"

#include <random>

#include "fixtures.h"

namespace sortie::sim {
namespace {

TEST(WallIndex, FindsJustTheWallsWhoseBoxesOverlapAnArea) {
  std::mt19937 random(1984);
  const auto draw = [&](int choices) { return static_cast<int>(random() % choices); };
  for (const int count : {0, 1, 9, 300}) {
    std::vector<Wall> walls(count);
    for (Wall& wall : walls) {
      wall = {.x1 = 100 + draw(2000), .y1 = 100 + draw(400)};
      wall.x2 = wall.x1 + draw(200) - 100;
      wall.y2 = wall.y1 + draw(200) - 100;
    }
    const WallIndex index(walls);
    for (int trial = 0; trial < 100; ++trial) {
      const Box area = Box::around({draw(2200), draw(600)}, draw(150));
      std::vector<int> expected;
      for (int wall = 0; wall < count; ++wall)
        if (box_around(walls[wall]).overlaps(area)) expected.push_back(wall);
      std::vector<int> found;
      index.for_each_near(area, [&](int wall) { found.push_back(wall); });
      std::ranges::sort(found);
      ASSERT_EQ(found, expected);
    }
  }
}

TEST(Sight, OneColumnHidesALongLineWhereverItStands) {
  for (const int peak : {101, 130, 164, 165, 228, 229, 299}) {
    TestWorld scene;
    // One line climbs a pixel in each column and the other sinks. Each passes half a pixel under a peak.
    scene.mission().ground[peak] = peak - 60 + 1;
    scene.mission().ground[peak + 600] = 240 - (peak - 100);
    World& world = scene.world();
    EXPECT_FALSE(can_see(world, Vector::of(100, 40), Vector::of(300, 240))) << peak;
    EXPECT_FALSE(can_see(world, Vector::of(900, 40), Vector::of(700, 240))) << peak;
    EXPECT_TRUE(can_see(world, Vector::of(100, 41), Vector::of(300, 241))) << peak;
    EXPECT_TRUE(can_see(world, Vector::of(900, 41), Vector::of(700, 241))) << peak;
  }
}

}  // namespace
}  // namespace sortie::sim
