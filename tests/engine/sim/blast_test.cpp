// Blasts in a match. Their arithmetic and their quirks are held by Doom's own traces, in tests/conformance.
#include "fixtures.h"
#include "support/blast_field.h"

namespace sortie::sim {
namespace {

BlastOptions& plain_blast(TestWorld& scene) { return scene.explosion("blast").blast = {}; }

TEST_P(BothRulesets, ABlastWoundsAPlaneBelowHalfHealthAndDownsItAtNone) {
  TestWorld scene(GetParam(), 3);
  plain_blast(scene);
  scene.fly(0, {1010, 120}, kUp);
  scene.fly(1, {1070, 120}, kUp);
  scene.fly(2, {1110, 120}, kUp);
  scene.set_off("blast", {1000, 120});
  scene.run();
  EXPECT_EQ(scene.plane(0).status, Status::Falling);
  EXPECT_EQ(scene.plane(1).status, Status::Wounded);
  EXPECT_EQ(scene.plane(2).status, Status::Flying);
  EXPECT_EQ(scene.plane(2).health, 100 - (128 - 102));
}

TEST_P(BothRulesets, AChainOfBarrelsLeadsBackToTheShotThatStartedItAndPaysItsPilot) {
  TestWorld scene(GetParam());
  scene.kind("barrel").health = 10;
  scene.kind("barrel").mass = 0;
  for (int x = 174; x <= 374; x += 40) scene.stand("barrel", x);
  const ThingId hangar = scene.stand("hangar", 386, 2);
  scene.run(1, {input::kGun});
  scene.run(40);

  ASSERT_THAT(scene.events(EventType::Kill, hangar), ElementsAre(Field(&Event::blame, SeatSet::of(0))));
  const auto history = scene.history(scene.events(EventType::Kill, hangar)[0]);
  EXPECT_EQ(std::ranges::count(history, EventType::Explosion, &Event::type), 6);
  EXPECT_THAT(history.back(),
              AllOf(Field(&Event::type, EventType::Spawn), Field(&Event::other, scene.plane(0).id)));
  EXPECT_THAT(scene.scores(), ElementsAre(6 * 10 + 100, 0));
}

TEST_P(BothRulesets, BlastsKillOxenButNotTheBossOrARetractedPlant) {
  TestWorld scene(GetParam());
  plain_blast(scene);
  const ThingId ox = scene.stand("ox", 470);
  const ThingId boss = scene.stand("boss", 490);
  const ThingId retracted = scene.stand("plant", 530);
  const ThingId out = scene.stand("plant", 550);
  scene[retracted].frame = 2;
  scene.set_off("blast", {510, 50}, 0);
  scene.run();
  EXPECT_FALSE(scene.is_alive(ox));
  EXPECT_FALSE(scene.is_alive(out));
  EXPECT_THAT(scene.events(EventType::Damage, boss), IsEmpty());
  EXPECT_THAT(scene.events(EventType::Damage, retracted), IsEmpty());
}

TEST_P(BothRulesets, AHillGivesCoverUnlessTheBlastNeedsNoSight) {
  for (const bool sight : {true, false}) {
    TestWorld scene(GetParam());
    plain_blast(scene).sight = sight;
    scene.mission().ground[530] = 80;
    const ThingId barrel = scene.stand("barrel", 550);
    scene.set_off("blast", {500, 40});
    scene.run();
    EXPECT_EQ(scene.is_alive(barrel), sight);
  }
}

TEST_P(BothRulesets, ABombsOwnCraterShieldsNothing) {
  TestWorld scene(GetParam());
  scene.kind("bomb").explosions = {"blast"};
  const ThingId barrel = scene.stand("barrel", 540);
  scene.put("bomb", {500, TestWorld::kGround + 6}, {0, -10}, 0);
  scene.run();
  EXPECT_THAT(scene.events(EventType::Crater), SizeIs(1));
  EXPECT_FALSE(scene.is_alive(barrel));
}

TEST_P(BothRulesets, TheAltitudeBandAndSparingTheSourceEachSpareAPlane) {
  TestWorld scene(GetParam(), 3);
  plain_blast(scene) = {.spares_source = true, .altitude_band = 30};
  scene.fly(0, {960, 80});
  scene.fly(1, {1000, 120});
  const ThingId exposed = scene.fly(2, {1040, 100});
  scene.set_off("blast", {1000, 80}, 0);
  scene.run();
  EXPECT_THAT(scene.events(EventType::Damage), ElementsAre(Field(&Event::thing, exposed)));
}

TEST_P(BothRulesets, ARoundBlastMissesTheCornerOfASquareOne) {
  for (const Shape shape : {Shape::Square, Shape::Circle}) {
    TestWorld scene(GetParam());
    plain_blast(scene) = {.power = 50, .shape = shape};
    scene.fly(0, {1046, 150});
    scene.set_off("blast", {1000, 100});
    scene.run();
    EXPECT_THAT(scene.events(EventType::Damage), SizeIs(shape == Shape::Square ? 1 : 0));
  }
}

TEST_P(BothRulesets, OnlyClassicMissesAThingWhoseCentreIsInTheNextCell) {
  TestWorld scene(GetParam());
  plain_blast(scene).power = 20;
  scene.stand("hangar", 506);
  scene.set_off("blast", {490, kStanding});
  scene.run();
  EXPECT_THAT(scene.events(EventType::Damage), SizeIs(GetParam() == Ruleset::Fair ? 1 : 0));
}

TEST(Classic, AThousandBlastsOnTenThousandThingsHitAsInDoom) {
  const auto hits_and_damage = [](bool no_margin) {
    support::BlastField field(no_margin);
    field.world.explosions = field.blasts;
    Scratch scratch;
    Events events;
    step(field.world, {}, {}, scratch, events);
    std::pair<int, int> totals;
    for (const Event& event : events)
      if (event.type == EventType::Damage) totals = {totals.first + 1, totals.second + event.amount};
    return totals;
  };
  EXPECT_EQ(hits_and_damage(true), std::pair(46'301, 2'276'909));
  EXPECT_EQ(hits_and_damage(false), std::pair(46'833, 2'279'707));
}

TEST_P(BothRulesets, ATerrainHitSplashesOnlyOverAPoolWithinReach) {
  TestWorld scene(GetParam());
  plain_blast(scene) = {.power = 40, .terrain_hit = true};
  scene.mission().pools = {{500, 600, Surface::Mud}};
  for (const Pixel origin : {Pixel{550, 60}, Pixel{560, 150}, Pixel{700, 60}}) scene.set_off("blast", origin);
  scene.run();
  EXPECT_THAT(scene.events(EventType::Splash),
              ElementsAre(AllOf(Field(&Event::x, 550), Field(&Event::y, TestWorld::kGround),
                                Field(&Event::number, static_cast<int>(Surface::Mud)))));
}

TEST_P(BothRulesets, TracersBreakTheFirstWallThatTheyReachAndItStopsGivingCover) {
  TestWorld scene(GetParam());
  plain_blast(scene).tracers = true;
  scene.mission().walls = {
      {520, 0, 520, 99, true}, {590, 0, 590, 99, true}, {480, 0, 480, 99}, {470, 0, 470, 99, true}};
  const ThingId barrel = scene.stand("barrel", 540);
  scene.set_off("blast", {500, 40});
  scene.run();
  EXPECT_THAT(scene.events(EventType::Tracer), SizeIs(4));
  EXPECT_THAT(scene.world().broken_walls, ElementsAre(0));
  EXPECT_TRUE(scene.is_alive(barrel));
  scene.set_off("blast", {500, 40});
  scene.run();
  EXPECT_FALSE(scene.is_alive(barrel));
}

TEST_P(BothRulesets, NoiseAlertsWalkersInEarshotIfAPlayerMadeIt) {
  TestWorld scene(GetParam());
  plain_blast(scene) = {.power = 10, .noise = 200};
  const ThingId near = scene.stand("walker", 650);
  const ThingId far = scene.stand("walker", 750);
  scene.set_off("blast", {500, 40});
  scene.run();
  EXPECT_EQ(scene[near].status, Status::Dormant);
  scene.set_off("blast", {500, 40}, 0);
  scene.run();
  EXPECT_EQ(scene[near].status, Status::Alert);
  EXPECT_EQ(scene[far].status, Status::Dormant);
}

}  // namespace
}  // namespace sortie::sim
