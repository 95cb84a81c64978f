#include "fixtures.h"

namespace sortie::sim {
namespace {

TestWorld one_hangar_each(Ruleset ruleset, int seats = 2) {
  TestWorld scene(ruleset, seats);
  scene.game().mode = Mode::Teams;
  scene.game().goal = Goal::Targets;
  scene.game().lives = 1;
  scene.mission().things = {{.kind = "hangar", .x = 500, .side = 1},
                            {.kind = "hangar", .x = 1500, .side = 2}};
  return scene;
}

TEST_P(BothRulesets, TheWholeSideWinsWhenTheEnemysLastTargetFalls) {
  TestWorld scene = one_hangar_each(GetParam(), 4);
  scene.put("bomb", {508, kStanding}, {}, 3);
  scene.run();
  EXPECT_EQ(scene.world().ending, Ending::Targets);
  EXPECT_EQ(scene.world().winners, SeatSet::of(1) | SeatSet::of(3));
}

TEST_P(BothRulesets, RammingTheLastTargetOnTheLastLifeWinsAndCountsAsADeath) {
  TestWorld scene = one_hangar_each(GetParam());
  scene.fly(0, {1492, kStanding + 2});
  scene.run(3);
  EXPECT_EQ(scene.world().ending, Ending::Targets);
  EXPECT_EQ(scene.world().winners, SeatSet::of(0));
  EXPECT_EQ(scene.seat(0).deaths, 1);
  EXPECT_EQ(scene.plane(0).status, GetParam() == Ruleset::Classic ? Status::Flying : Status::Falling);
}

TEST_P(BothRulesets, BothLastTargetsInOneTickIsADrawUnlessOrderDecides) {
  TestWorld scene = one_hangar_each(GetParam());
  scene.put("bomb", {508, kStanding}, {}, 1);
  scene.put("bomb", {1508, kStanding}, {}, 0);
  scene.run();
  EXPECT_EQ(scene.world().ending, Ending::Targets);
  EXPECT_EQ(scene.world().winners, GetParam() == Ruleset::Classic ? SeatSet::of(1) : SeatSet{});
}

TEST_P(BothRulesets, ALonePilotWinsByDestroyingTheOtherSidesTargets) {
  TestWorld scene = one_hangar_each(GetParam(), 1);
  scene.run(5);
  EXPECT_FALSE(scene.world().over());
  scene.put("bomb", {1508, kStanding}, {}, 0);
  scene.run();
  EXPECT_EQ(scene.world().winners, SeatSet::of(0));
}

TEST_P(BothRulesets, ReachingTheScoreLimitWins) {
  TestWorld scene(GetParam());
  scene.game().score_limit = 100;
  scene.stand("hangar", 500, 1);
  scene.put("bomb", {508, kStanding}, {}, 1);
  scene.run();
  EXPECT_EQ(scene.world().ending, Ending::Score);
  EXPECT_EQ(scene.world().winners, SeatSet::of(1));
}

TEST_P(BothRulesets, TheLastTeamWithLivesWins) {
  TestWorld scene(GetParam(), 3);
  scene.game().mode = Mode::Cooperative;
  scene.game().crew = 2;
  scene.game().lives = 1;
  scene.fly(0, {600, 45}, kDown);
  scene.run(30);
  EXPECT_EQ(scene.plane(0).status, Status::Out);
  EXPECT_FALSE(scene.world().over());
  scene.fly(2, {900, 45}, kDown);
  scene.run(5);
  EXPECT_EQ(scene.world().ending, Ending::Survival);
  EXPECT_EQ(scene.world().winners, SeatSet::first(2));
}

TEST_P(BothRulesets, AtTheTimeLimitTheBestScoreWinsAndTheResultStays) {
  TestWorld scene(GetParam());
  scene.game().time_limit = 10;
  scene.seat(1).score = 1;
  scene.run(9);
  EXPECT_FALSE(scene.world().over());
  scene.run();
  scene.seat(0).score = 2;
  scene.run();
  EXPECT_EQ(scene.world().ending, Ending::TimeLimit);
  EXPECT_EQ(scene.world().winners, SeatSet::of(1));
  EXPECT_THAT(scene.events(EventType::End), SizeIs(1));
}

}  // namespace
}  // namespace sortie::sim
