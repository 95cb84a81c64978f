#include "fixtures.h"

namespace sortie::sim {
namespace {

std::vector<int> scores_for_bombing(Ruleset ruleset, int seat, std::string_view kind, int side) {
  TestWorld scene(ruleset);
  scene.stand(kind, 500, side);
  scene.put("bomb", {508, kStanding}, {}, seat);
  scene.run();
  return scene.scores();
}

TEST(Classic, TheFirstSidePaysForEveryDeadAnimalAndNeutralBuilding) {
  EXPECT_THAT(scores_for_bombing(Ruleset::Classic, 1, "ox", kNeutral), ElementsAre(-200, 0));
  EXPECT_THAT(scores_for_bombing(Ruleset::Classic, 1, "hangar", kNeutral), ElementsAre(-100, 0));
}

TEST(Fair, WhoeverKillsAnAnimalOrANeutralBuildingPays) {
  EXPECT_THAT(scores_for_bombing(Ruleset::Fair, 0, "ox", kNeutral), ElementsAre(-200, 0));
  EXPECT_THAT(scores_for_bombing(Ruleset::Fair, 1, "ox", kNeutral), ElementsAre(0, -200));
  EXPECT_THAT(scores_for_bombing(Ruleset::Fair, 1, "hangar", kNeutral), ElementsAre(0, -100));
}

TEST(Fair, AnEnemyBuildingEarnsItsPointsAndOnesOwnCostsThem) {
  EXPECT_THAT(scores_for_bombing(Ruleset::Fair, 0, "oil-tank", 2), ElementsAre(200, 0));
  EXPECT_THAT(scores_for_bombing(Ruleset::Fair, 1, "oil-tank", 2), ElementsAre(0, -200));
}

TEST(Fair, SimultaneousKillersShareThePointsAndEachCountsTheKill) {
  TestWorld scene(Ruleset::Fair, 3);
  scene.fly(1, {500, 120});
  scene.put("bomb", {499, 120}, {}, 0);
  scene.put("bomb", {509, 120}, {}, 2);
  scene.run();
  EXPECT_THAT(scene.scores(), ElementsAre(25, 0, 25));
  EXPECT_THAT(scene.world().seats,
              ElementsAre(Field(&Seat::kills, 1), Field(&Seat::deaths, 1), Field(&Seat::kills, 1)));
  EXPECT_THAT(scene.world().downings, ElementsAre(0, 1, 0, 0, 0, 0, 0, 1, 0));
}

TEST(Fair, APilotWithNobodyToBlamePaysForThePlane) {
  TestWorld scene;
  scene.fly(1, {600, 45}, kDown);
  scene.run(5);
  EXPECT_THAT(scene.scores(), ElementsAre(0, -50));
  EXPECT_THAT(scene.events(EventType::Score), ElementsAre(Field(&Event::credit, Credit::OwnLoss)));
}

TEST_P(BothRulesets, AccuracyCountsShotsThatHitFairGame) {
  TestWorld scene(GetParam());
  scene.stand("hangar", 176, 2);
  scene.run(1, {input::kGun, input::kGun});
  scene.run(12);
  EXPECT_THAT(scene.world().seats, Each(Field(&Seat::shots_fired, 1)));
  EXPECT_THAT(scene.world().seats, ElementsAre(Field(&Seat::shots_hit, 1), Field(&Seat::shots_hit, 0)));
}

TEST_P(BothRulesets, AShotThatTouchesTwoThingsIsOneHit) {
  TestWorld scene(GetParam());
  scene.stand("barrel", 500);
  scene.put("shot", pixel_of(scene.world().centre_of(scene[scene.stand("barrel", 500)])), {}, 0);
  scene.run();
  EXPECT_THAT(scene.events(EventType::Damage), SizeIs(2));
  EXPECT_EQ(scene.seat(0).shots_hit, 1);
}

TEST_P(BothRulesets, WhoeverScattersAFlockIsToBlameForItsExplosion) {
  TestWorld scene(GetParam());
  scene.kind("flock").explosions = {"blast"};
  scene.put("flock", {500, 120});
  scene.put("bomb", {500, 120}, {}, 1);
  scene.run();
  EXPECT_THAT(scene.events(EventType::Explosion), ElementsAre(Field(&Event::blame, SeatSet::of(1))));
}

TEST(Classic, APropPaysAWholeSideWhichWinsOnPointsTogether) {
  TestWorld scene(Ruleset::Classic, 4);
  scene.game().score_limit = 10;
  scene.stand("barrel", 500);
  scene.set_off("blast", {500, 40}, 2);
  scene.run();
  EXPECT_THAT(scene.scores(), ElementsAre(10, 0, 10, 0));
  EXPECT_EQ(scene.world().winners, SeatSet::of(0) | SeatSet::of(2));
}

// The direction of the shot from a neutral gun with a plane on either side of it.
int shot_direction(Ruleset ruleset, int near_seat) {
  TestWorld scene(ruleset);
  scene.game().level = 2;
  scene.stand("hangar", 1000);
  scene.fly(near_seat, {960, 70}, kUp);
  scene.fly(1 - near_seat, {1070, 70}, kUp);
  scene.run();
  return sign(scene[scene.events(EventType::Spawn).at(0).thing].vx.raw);
}

TEST(Classic, GunsAimAtTheFirstSeatInRange) {
  EXPECT_EQ(shot_direction(Ruleset::Classic, 0), -1);
  EXPECT_EQ(shot_direction(Ruleset::Classic, 1), 1);
}

TEST(Fair, GunsAimAtTheNearestPlaneWhateverItsSeat) {
  EXPECT_EQ(shot_direction(Ruleset::Fair, 0), -1);
  EXPECT_EQ(shot_direction(Ruleset::Fair, 1), -1);
}

}  // namespace
}  // namespace sortie::sim
