// What a mission can change about planes: their kind, lives, stores, weapons and protection.
#include <limits>

#include "fixtures.h"

namespace sortie::sim {
namespace {

Kind& copy_kind(TestWorld& scene, std::string_view model, const char* name) {
  Kind kind = scene.kind(model);
  kind.name = name;
  return scene.mission().kinds.emplace_back(std::move(kind));
}

TEST(Sides, EachHasItsOwnPlaneLivesAndStores) {
  TestWorld scene;
  scene.game().lives = 1;
  copy_kind(scene, "plane", "gunship").health = 300;
  scene.mission().sides = {{.side = 2, .plane = "gunship", .lives = 0, .fuel = 500, .bombs = 40}};
  EXPECT_EQ(scene.plane(1).health, 300);
  EXPECT_EQ(scene.seat(0).bombs, kFullRack);
  scene.seat(1).fuel = scene.seat(1).bombs = 0;
  scene.run(100);
  EXPECT_EQ(scene.seat(1).fuel, 500);
  EXPECT_EQ(scene.seat(1).bombs, 40);
  scene.fly(1, {1000, 60}, kDown);
  scene.run(20);
  EXPECT_EQ(scene.seat(1).deaths, 1);
  EXPECT_FALSE(scene.world().over());
  scene.fly(0, {1000, 60}, kDown);
  scene.run(20);
  EXPECT_EQ(scene.world().winners, SeatSet::of(1));
}

TEST(Sides, ANoviceNeverStallsOrRunsOutAndIsNotFiredAt) {
  TestWorld scene;
  scene.game().level = 2;
  scene.mission().sides = {{.side = 1, .endless = true, .stalls = false, .ground_fire = false}};
  scene.stand("flak", 1030, 2);
  scene.fly(0, {1000, 70}, kUp);
  scene.run(55, {input::kGun});
  EXPECT_THAT(scene.events(EventType::Stall), IsEmpty());
  EXPECT_THAT(scene.events(EventType::Spawn), Each(Field(&Event::seat, 0)));
  EXPECT_EQ(scene.seat(0).rounds, kFullRounds);
  scene.fly(0, {500, 210}, kUp);
  scene.run();
  EXPECT_EQ(scene.plane(0).angle, kDown);
}

TEST(Weapons, AKindHasItsOwnSpeedLifeGravityCountAndDelay) {
  TestWorld scene;
  Kind& shell = copy_kind(scene, "shot", "shell");
  shell.launch_speed = 20;
  shell.life = 30;
  shell.gravity = Fixed::ratio(1, 8);
  shell.count = 3;
  shell.delay = 4;
  scene.kind("plane").gun = "shell";
  scene.fly(0, {500, 180});
  scene.run(8, {input::kGun});
  EXPECT_EQ(scene.seat(0).shots_fired, 2);
  const ThingId first = scene.events(EventType::Spawn).at(0).thing;
  EXPECT_EQ(scene[first].velocity(), (Vector{Fixed::of(24), Fixed::ratio(-7, 8)}));
  scene.run(21, {input::kGun});
  EXPECT_EQ(scene.seat(0).shots_fired, 3);
  EXPECT_NE(scene.world().find(first), nullptr);
  scene.run();
  EXPECT_EQ(scene.world().find(first), nullptr);
}

TEST_P(BothRulesets, ProtectionLastsItsTimeOrUntilThePlaneFires) {
  const auto survives_a_bomb = [&](int ticks, Input keys) {
    TestWorld scene(GetParam());
    scene.game().protection = 30;
    scene.fly(0, {1000, 50}, kDown);
    while (scene.events(EventType::Spawn, scene.seat(0).plane).empty()) scene.run();
    scene.run(ticks, {keys});
    const Pixel centre = pixel_of(scene.world().centre_of(scene.plane(0)));
    scene.put("bomb", centre, {}, 1);
    scene.set_off("blast", centre, 1);
    scene.run();
    return scene.seat(0).deaths == 1;
  };
  EXPECT_TRUE(survives_a_bomb(27, 0));
  EXPECT_FALSE(survives_a_bomb(28, 0));
  EXPECT_FALSE(survives_a_bomb(1, input::kGun));
}

TEST(Protection, IsNoLicenceToRam) {
  TestWorld scene;
  scene.game().protection = 30;
  scene.fly(0, {1000, 120});
  scene.fly(1, {1008, 120}, kLeft);
  scene.seat(1).protection = 0;
  scene.run(3);
  EXPECT_THAT(scene.events(EventType::Kill), IsEmpty());
}

TEST(Scores, SaturateInAMissionThatIsWorthMoreThanOneCanHold) {
  TestWorld scene;
  Kind& gem = copy_kind(scene, "barrel", "gem");
  gem.points = kMaxPoints;
  gem.floats = true;
  for (int index = 0; index < 2200; ++index)
    scene.mission().things.push_back({.kind = "gem", .x = index % 100 * 19, .lift = 300 + index / 100 * 20});
  ASSERT_EQ(scene.world().stage->rules_version(), kSaturatingVersion);
  scene.seat(0).score = std::numeric_limits<int>::max() - 1;
  scene.stand("gem", 500);
  scene.set_off("blast", {504, kStanding}, 0);
  scene.run();
  EXPECT_EQ(scene.seat(0).score, std::numeric_limits<int>::max());
}

TEST(Scores, WithOneScoreSideOnePaysForItsLosses) {
  TestWorld scene(Ruleset::Classic);
  scene.game().one_score = true;
  scene.fly(0, {1000, 50}, kDown);
  scene.run(5);
  EXPECT_THAT(scene.scores(), ElementsAre(-50, 0));
}

}  // namespace
}  // namespace sortie::sim
