#include "fixtures.h"
#include "sim/world/hash.h"

namespace sortie::sim {
namespace {

// A bomb that comes down between two hangars, touching both.
TestWorld bomb_on_two_targets(Ruleset ruleset) {
  TestWorld scene(ruleset);
  scene.kind("bomb").explosions = {"plane-debris"};
  scene.kind("hangar").explosions = {};
  scene.stand("hangar", 500, 2);
  scene.stand("hangar", 516, 2);
  scene.put("bomb", {516, TestWorld::kGround + 6}, {}, 0);
  scene.run();
  return scene;
}

TEST(Classic, BombOnTwoTargetsExplodesTwice) {
  const TestWorld scene = bomb_on_two_targets(Ruleset::Classic);
  EXPECT_THAT(scene.events(EventType::Kill), SizeIs(2));
  EXPECT_THAT(scene.events(EventType::Explosion), SizeIs(2));
}

TEST(Fair, BombOnTwoTargetsExplodesOnce) {
  const TestWorld scene = bomb_on_two_targets(Ruleset::Fair);
  EXPECT_THAT(scene.events(EventType::Kill), SizeIs(2));
  EXPECT_THAT(scene.events(EventType::Explosion), SizeIs(1));
}

TEST_P(BothRulesets, ACollisionNamesBothThingsThePointAndTheResult) {
  TestWorld scene(GetParam());
  const ThingId hangar = scene.stand("hangar", 500, 2);
  const ThingId shot = scene.put("shot", {503, TestWorld::kGround + 3}, {}, 0);
  scene.run();
  const Pixel point = scene[shot].corner();
  EXPECT_THAT(
      scene.events(EventType::Collision, hangar),
      ElementsAre(AllOf(Field(&Event::other, shot), Field(&Event::result, Result::Dent),
                        Field(&Event::x, point.x), Field(&Event::y, point.y), Field(&Event::other_seat, 0))));
  EXPECT_THAT(scene.events(EventType::Collision, shot),
              ElementsAre(AllOf(Field(&Event::other, hangar), Field(&Event::result, Result::Stop))));
}

TEST(Fair, TwoPlanesThatShootEachOtherBothFall) {
  TestWorld scene;
  scene.fly(0, {500, 120}, kRight);
  scene.fly(1, {617, 120}, kLeft);
  scene.run(10, {input::kGun, input::kGun});
  const auto kills = scene.events(EventType::Kill);
  ASSERT_THAT(kills, SizeIs(2));
  EXPECT_EQ(kills[0].id.tick, kills[1].id.tick);
  EXPECT_THAT(scene.scores(), ElementsAre(50, 50));
}

TEST(Fair, PlanesThatCollideAreThrownApart) {
  TestWorld scene;
  scene.fly(1, {500, 120}, kRight);
  scene.fly(0, {516, 120}, kLeft);
  scene.run();
  EXPECT_EQ(scene.plane(1).vx, Fixed::of(-2));
  EXPECT_EQ(scene.plane(0).vx, Fixed::of(2));
}

TEST_P(BothRulesets, WithoutFriendlyFireAlliesAndTheirBuildingsAreSafe) {
  for (const bool friendly_fire : {false, true}) {
    TestWorld scene(GetParam(), 4);
    scene.game().mode = Mode::Teams;
    scene.game().friendly_fire = friendly_fire;
    const ThingId hangar = scene.stand("hangar", 800, 1);
    const ThingId ally = scene.fly(2, {500, 120});
    const ThingId enemy = scene.fly(1, {600, 120});
    for (const Pixel place : {Pixel{504, 120}, Pixel{604, 120}, Pixel{808, kStanding}})
      scene.put("bomb", place, {}, 0);
    scene.run();
    EXPECT_EQ(scene.is_alive(ally), !friendly_fire);
    EXPECT_EQ(scene.is_alive(hangar), !friendly_fire);
    EXPECT_FALSE(scene.is_alive(enemy));
  }
}

TEST_P(BothRulesets, AWallStopsShotsBombsAndPlanes) {
  TestWorld scene(GetParam());
  scene.mission().walls = {{600, 0, 600, 190}};
  const ThingId behind = scene.stand("barrel", 610);
  scene.put("shot", {590, TestWorld::kGround + 4}, {10, 0}, 0);
  const ThingId bomb = scene.put("bomb", {590, 170}, {6, 0}, 0);
  const ThingId plane = scene.fly(0, {580, 80});
  scene.run(6);
  EXPECT_THAT(scene.events(EventType::Collision, behind), IsEmpty());
  EXPECT_THAT(scene.events(EventType::Explosion, bomb), ElementsAre(Field(&Event::x, 596)));
  EXPECT_EQ(scene[plane].status, Status::Crashed);
  EXPECT_THAT(scene.events(EventType::Crater), IsEmpty());
}

// Flies the seat into the kind, or has it shoot or bomb it. Returns whether they met.
bool attack(TestWorld& scene, int seat, const std::string& kind, std::string_view weapon) {
  const ThingId victim = scene.put(kind, {1000, 120});
  scene[victim].left = 0;
  scene[victim].right = TestWorld::kWidth;
  scene.fly(seat, weapon == "plane" ? Pixel{996, 120} : Pixel{300, 120});
  for (int offset = -3; weapon != "plane" && offset <= 3; ++offset)
    scene.put(weapon, {1000 + (weapon == "bomb" ? 9 : 1) * offset, 120 + offset % 2}, {}, seat);
  scene.run(3);
  EXPECT_EQ(state_hash(scene.world()), full_hash(scene.world()));
  return !scene.events(EventType::Collision).empty();
}

// In SDL Sopwith any hit in a network game once crashed both programs, through an index for the second
// player.
TEST_P(BothRulesets, EverySeatFliesIntoShootsAndBombsEveryKind) {
  TestWorld empty(GetParam(), 4);
  const World start = empty.world();
  for (const StagedKind& kind : start.stage->kinds) {
    if (kind.category == Category::Plane) continue;
    int meetings = 0;
    for (int seat = 0; seat < 4; ++seat) {
      for (const std::string_view weapon : {"plane", "shot", "bomb"}) {
        TestWorld scene(start);
        meetings += attack(scene, seat, kind.name, weapon) ? 1 : 0;
      }
    }
    EXPECT_GE(meetings, 4) << kind.name;
    EXPECT_EQ(meetings % 4, 0) << kind.name;
  }
}

TEST_P(BothRulesets, BeyondTheLimitOnContactsThingsPassThroughEachOther) {
  TestWorld scene(GetParam());
  scene.mission().limits.contacts = 2;
  // Flocks never touch each other, but finding that out is work too.
  for (const std::string_view kind : {"flock", "flock", "bomb"}) scene.put(kind, {500, 120});
  scene.run();
  EXPECT_THAT(scene.events(EventType::Limit),
              ElementsAre(Field(&Event::number, static_cast<int>(LimitMet::Contacts))));
  EXPECT_THAT(scene.events(EventType::Collision), IsEmpty());
}

}  // namespace
}  // namespace sortie::sim
