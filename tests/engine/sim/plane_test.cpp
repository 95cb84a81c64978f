// The rules of planes that the traces of the real game do not cover.
#include "fixtures.h"
#include "sim/flight/flight.h"

namespace sortie::sim {
namespace {

TEST_P(BothRulesets, APlaneThatFliesIntoTheGroundDigsACraterAndComesBack) {
  TestWorld scene(GetParam());
  const ThingId plane = scene.fly(0, {600, 45}, kDown);
  scene.run(5);
  EXPECT_EQ(scene[plane].status, Status::Crashed);
  ASSERT_THAT(scene.events(EventType::Crater), SizeIs(1));
  EXPECT_EQ(scene.world().ground_at(scene.events(EventType::Crater)[0].x + 3), TestWorld::kGround - 3);
  scene.run(12);
  EXPECT_TRUE(scene.seat(0).parked);
  EXPECT_EQ(scene[plane].x.whole(), 100);
  EXPECT_EQ(scene.seat(0).deaths, 1);
}

TEST_P(BothRulesets, HoldingHomeNearTheRunwayLandsMendsAndRearms) {
  TestWorld scene(GetParam());
  const ThingId plane = scene.fly(0, {80, 46});
  scene[plane].status = Status::Wounded;
  scene.seat(0).bombs = scene.seat(0).rounds = 0;
  scene.run(6, {input::kHome});
  ASSERT_THAT(scene.events(EventType::Landing), SizeIs(1));
  EXPECT_EQ(scene[plane].status, Status::Flying);
  EXPECT_LT(scene.seat(0).rounds, 20);
  scene.run(100);
  EXPECT_EQ(scene.seat(0).bombs, kFullRack);
  EXPECT_EQ(scene.seat(0).rounds, kFullRounds);
}

TEST_P(BothRulesets, WithoutTheHomeKeyAPlaneFliesOverItsRunway) {
  TestWorld scene(GetParam());
  scene.fly(0, {80, 46});
  scene.run(20);
  EXPECT_THAT(scene.events(EventType::Landing), IsEmpty());
}

TEST_P(BothRulesets, APlaneThatIsAlreadyFallingCannotStartHoming) {
  TestWorld scene(GetParam());
  scene.fly(0, {90, 46});
  start_falling(scene.plane(0), scene.seat(0));
  scene.run(5, {input::kHome});
  EXPECT_THAT(scene.events(EventType::Landing), IsEmpty());
}

TEST_P(BothRulesets, ScreenPitchSwapsTheKeysOnlyWhileInverted) {
  TestWorld scene(GetParam());
  scene.fly(0, {500, 120}, kRight);
  scene.fly(1, {900, 120}, kLeft);
  scene.run(1, {input::kPullUp | input::kScreenPitch, input::kPullUp | input::kScreenPitch});
  EXPECT_EQ(scene.plane(0).angle, kRight + 1);
  EXPECT_EQ(scene.plane(1).angle, kLeft + 1);
}

TEST_P(BothRulesets, APilotWhoGivesUpFallsAndLosesTheGame) {
  TestWorld scene(GetParam());
  scene.fly(0, {500, 80});
  scene.run(1, {input::kGiveUp});
  EXPECT_EQ(scene.plane(0).status, Status::Falling);
  scene.run(80);
  EXPECT_EQ(scene.plane(0).status, Status::Out);
  EXPECT_EQ(scene.world().ending, Ending::Survival);
  EXPECT_EQ(scene.world().winners, SeatSet::of(1));
}

TEST_P(BothRulesets, WoundedAndFallingPlanesTrailSmoke) {
  TestWorld scene(GetParam());
  scene.fly(0, {500, 120});
  const ThingId wounded = scene.fly(1, {900, 120});
  scene[wounded].status = Status::Wounded;
  scene.run(6);
  EXPECT_THAT(scene.events(EventType::Smoke), AllOf(SizeIs(3), Each(Field(&Event::thing, wounded))));
}

TEST_P(BothRulesets, JoiningAndLeavingAreInputs) {
  TestWorld scene(GetParam());
  scene.run(1, {0, input::kJoin});
  EXPECT_TRUE(scene.seat(1).present);
  scene.run(1, {0, input::kLeave});
  EXPECT_FALSE(scene.seat(1).present);
  EXPECT_THAT(scene.events(EventType::Leave), ElementsAre(Field(&Event::seat, 1)));
}

TEST_P(BothRulesets, SixtyFourSeatsTakeOffFromOneRunwayWithoutMeeting) {
  TestWorld scene(GetParam(), kMaxSeats);
  scene.mission().runways.resize(1);
  EXPECT_NE(scene.plane(0).x, scene.plane(1).x);
  scene.run(30);
  for (int tick = 0; tick < 100; ++tick) {
    std::vector<Input> inputs(kMaxSeats);
    for (int seat = 0; seat < kMaxSeats; seat += 2) inputs[seat] = input::kThrottleUp;
    scene.run(1, inputs);
  }
  EXPECT_GT(scene.plane(0).x.whole(), 600);
  EXPECT_THAT(scene.events(EventType::Kill), IsEmpty());
}

TEST_P(BothRulesets, PlanesThatHaveFlownClearOfASharedRunwayCollide) {
  TestWorld scene(GetParam(), 4);
  scene.fly(0, {500, 120}, kRight);
  scene.fly(2, {530, 120}, kLeft);
  scene.run(4);
  EXPECT_THAT(scene.events(EventType::Kill), SizeIs(2));
}

TEST(Start, ASeededStartDependsOnTheSeedAndIsInTheAir) {
  const auto opening = [](std::uint64_t seed) {
    TestWorld scene(Ruleset::Fair, 2, seed);
    scene.game().seeded_start = true;
    EXPECT_FALSE(scene.seat(0).parked);
    EXPECT_GT(scene.plane(0).y.whole(), TestWorld::kGround + 40);
    return scene.plane(0).position();
  };
  EXPECT_EQ(opening(1), opening(1));
  EXPECT_NE(opening(1), opening(2));
}

}  // namespace
}  // namespace sortie::sim
