#include "fixtures.h"
#include "sim/world/ground.h"

namespace sortie::sim {
namespace {

TEST_P(BothRulesets, APropSleepsUntilTheGroundIsDugAwayAndThenFalls) {
  TestWorld scene(GetParam());
  const ThingId barrel = scene.stand("barrel", 500);
  const Fixed y = scene[barrel].y;
  scene.run(2);
  EXPECT_TRUE(scene.world().find(barrel)->asleep);
  for (int left = 492; left <= 516; left += 4) dig_crater(scene.world(), left);
  scene.run(6);
  EXPECT_TRUE(scene.world().find(barrel)->asleep);
  EXPECT_EQ(scene[barrel].y, y - Fixed::of(4));
}

TEST_P(BothRulesets, APropBeyondTheEdgeFallsWithTheLastColumn) {
  TestWorld scene(GetParam());
  const ThingId barrel = scene.stand("barrel", TestWorld::kWidth + 10);
  const Fixed y = scene[barrel].y;
  scene.run(2);
  dig_crater(scene.world(), TestWorld::kWidth - 4);
  scene.run(6);
  EXPECT_EQ(scene[barrel].y, y - Fixed::of(3));
}

TEST_P(BothRulesets, APropThatSomethingBlamelessFinishesOffIsItsLastAttackersWork) {
  TestWorld scene(GetParam());
  const ThingId barrel = scene.stand("barrel", 500);
  const ThingId shot = scene.put("shot", pixel_of(scene.world().centre_of(scene[barrel])), {}, 1);
  scene.run();
  scene.set_off("blast", {500, 40});
  scene.run();
  EXPECT_THAT(scene.scores(), ElementsAre(0, 10));
  EXPECT_THAT(scene.history(scene.events(EventType::Kill).at(0)), Contains(Field(&Event::other, shot)));
}

TEST_P(BothRulesets, ABlastThrowsALightPropFurtherThanAHeavyOne) {
  const auto distance = [](int mass) {
    TestWorld scene(GetParam());
    scene.kind("barrel").health = 1000;
    scene.kind("barrel").mass = mass;
    const ThingId barrel = scene.stand("barrel", 520);
    scene.set_off("blast", {500, 34});
    scene.run(60);
    EXPECT_EQ(scene[barrel].velocity(), Vector{});
    return scene[barrel].x.whole() - 520;
  };
  EXPECT_EQ(distance(0), 0);
  EXPECT_GT(distance(400), 0);
  EXPECT_GT(distance(100), distance(400));
}

TEST_P(BothRulesets, AWalkerSleepsUntilHurtThenWalksAndIsFoundWhereItWent) {
  TestWorld scene(GetParam());
  const ThingId walker = scene.stand("walker", 500);
  scene.run(20);
  EXPECT_EQ(scene[walker].x.whole(), 500);
  scene.set_off("rocket-blast", {490, 50});
  scene.run(300);
  const Pixel centre = pixel_of(scene.world().centre_of(scene[walker]));
  EXPECT_GT(centre.x, 750);
  EXPECT_EQ(scene.world().blockmap.cell_of(walker.slot()), scene.world().blockmap.cell_at(centre));
}

TEST_P(BothRulesets, AWalkerTurnsBackAtCliffsWallsAndSolidThings) {
  for (const std::string_view obstacle : {"cliff", "wall", "hangar", "barrel"}) {
    TestWorld scene(GetParam());
    if (obstacle == "cliff")
      std::fill_n(scene.mission().ground.begin() + 560, 40, 60);
    else if (obstacle == "wall")
      scene.mission().walls = {{560, 0, 560, 99}};
    else
      scene.stand(obstacle, 560);
    const ThingId walker = scene.stand("walker", 500);
    scene[walker].status = Status::Alert;
    scene.run(130);
    EXPECT_LT(scene[walker].x.whole(), 500) << obstacle;
  }
}

TEST_P(BothRulesets, AnAlertWalkersRocketHurtsAPlane) {
  TestWorld scene(GetParam());
  const ThingId walker = scene.stand("walker", 640);
  scene[walker].status = Status::Alert;
  const ThingId plane = scene.fly(0, {460, 110});
  scene.run(45);
  EXPECT_THAT(scene.events(EventType::Damage, plane), Contains(Field(&Event::other, walker)));
}

TEST_P(BothRulesets, ARocketExplodesAtItsLastFreePosition) {
  TestWorld scene(GetParam());
  const ThingId hangar = scene.stand("hangar", 500);
  const ThingId rocket = scene.put("rocket", {470, TestWorld::kGround + 6}, {7, 0});
  while (scene.events(EventType::Collision).empty()) scene.run();
  EXPECT_THAT(scene.events(EventType::Explosion, rocket),
              ElementsAre(Field(&Event::x, scene.world().centre_of(scene[rocket]).x.whole() - 7)));
  EXPECT_THAT(scene.events(EventType::Damage, hangar), SizeIs(2));
}

TEST_P(BothRulesets, ShotsBombsAndPlanesAllHurtProps) {
  for (const std::string_view kind : {"barrel", "walker", "boss", "plant"}) {
    for (const std::string_view weapon : {"shot", "bomb", "plane"}) {
      TestWorld scene(GetParam());
      const ThingId prop = scene.stand(kind, 500);
      const Pixel centre = pixel_of(scene.world().centre_of(scene[prop]));
      const ThingId cause =
          weapon == "plane" ? scene.fly(0, {centre.x - 4, centre.y + 3}) : scene.put(weapon, centre, {}, 0);
      scene.run();
      EXPECT_THAT(scene.events(EventType::Damage, prop), Contains(Field(&Event::other, cause)))
          << weapon << " on " << kind;
    }
  }
}

TEST_P(BothRulesets, TheLastOfAKindPaysItsBonusOnceAndEachLeavesItsDrop) {
  TestWorld scene(GetParam());
  for (const int x : {500, 520, 900}) scene.stand("plant", x);
  scene.set_off("blast", {905, 50}, 0);
  scene.run();
  EXPECT_THAT(scene.events(EventType::Bonus), IsEmpty());
  scene.set_off("blast", {515, 50}, 1);
  scene.run();
  EXPECT_THAT(scene.scores(), ElementsAre(50, 2 * 50 + 500));
  EXPECT_EQ(scene.count("crate"), 3);
}

}  // namespace
}  // namespace sortie::sim
