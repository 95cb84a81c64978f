// Fireballs, bursts and cascades in a match, and the limits on all explosions.
#include "fixtures.h"

namespace sortie::sim {
namespace {

TEST_P(BothRulesets, AnyExplosionsGoOnAnyKindEachAfterItsDelay) {
  TestWorld scene(GetParam());
  scene.kind("shot").explosions = {"debris", "blast", "fireball", "burst", "cascade"};
  scene.explosion("burst").delay = 3;
  scene.explosion("cascade").cascade.blast = "";
  const ThingId shot = scene.put("shot", {500, TestWorld::kGround + 4}, {0, -8}, 1);
  scene.run(5);
  std::vector<std::pair<Style, Tick>> starts;
  for (const TestWorld::Logged& event : scene.events(EventType::Explosion, shot)) {
    EXPECT_EQ(event.blame, SeatSet::of(1));
    starts.emplace_back(scene.world().stage->explosions[event.explosion].style, event.id.tick);
  }
  std::ranges::sort(starts);
  EXPECT_EQ(starts, (decltype(starts){{Style::Debris, 0},
                                      {Style::Blast, 0},
                                      {Style::Fireball, 0},
                                      {Style::Burst, 3},
                                      {Style::Cascade, 0}}));
}

TEST_P(BothRulesets, OnlyClassicDropsTheEighthFireball) {
  TestWorld scene(GetParam());
  for (int fireball = 0; fireball < 8; ++fireball) scene.set_off("fireball", {500 + 100 * fireball, 100});
  scene.run();
  EXPECT_THAT(scene.events(EventType::Burn), SizeIs(GetParam() == Ruleset::Classic ? 7 : 8));
}

TEST_P(BothRulesets, OverlappingFireballsInjureAPlaneOnceAndBurnThroughWalls) {
  TestWorld scene(GetParam());
  scene.mission().walls = {{505, 0, 505, 60}};
  const ThingId hangar = scene.stand("hangar", 510, 2);
  const ThingId plane = scene.fly(1, {490, 66});
  scene.set_off("fireball", {500, 50}, 0);
  scene.set_off("fireball", {501, 50}, 0);
  scene.run(3);
  EXPECT_THAT(scene.events(EventType::Damage, plane), ElementsAre(Field(&Event::amount, 35)));
  EXPECT_THAT(scene.events(EventType::Shard), ElementsAre(Field(&Event::thing, hangar)));
  EXPECT_EQ(scene.seat(0).score, 100);
}

TEST_P(BothRulesets, ABurstHurtsEachThingOnceWhenItsExtentGetsThere) {
  TestWorld scene(GetParam());
  scene.explosion("burst").burst = {.radius = 8, .cell = 10, .milliseconds = 1600, .damage = 5};
  const ThingId near = scene.stand("hangar", 510);
  const ThingId far = scene.stand("hangar", 560);
  scene.stand("hangar", 600);
  scene.set_off("burst", {500, kStanding}, 0);
  scene.run(20);
  const auto hits = scene.events(EventType::Damage);
  ASSERT_THAT(hits, ElementsAre(Field(&Event::thing, near), Field(&Event::thing, far)));
  EXPECT_EQ(hits[1].id.tick - hits[0].id.tick, 5);
  EXPECT_THAT(scene.world().explosions, IsEmpty());
}

TEST_P(BothRulesets, ABurstStartsOnlyWhereAndWhenItsBoltArrives) {
  TestWorld scene(GetParam());
  scene.explosion("burst").burst = {
      .radius = 2, .cell = 10, .damage = 5, .bolt_x = 20, .bolt_cell_milliseconds = 50};
  scene.stand("hangar", 510);
  const ThingId far = scene.stand("hangar", 692);
  scene.set_off("burst", {500, kStanding}, 0);
  scene.run(20);
  ASSERT_THAT(scene.events(EventType::Damage), ElementsAre(Field(&Event::thing, far)));
  EXPECT_EQ(scene.events(EventType::Damage)[0].id.tick, 10);
}

TEST_P(BothRulesets, EachPuffOfAClusterBombSetsOffABlastOfItsOwnScale) {
  TestWorld scene(GetParam());
  scene.explosion("cascade").cascade = {
      .depth = 2, .level_ticks = 4, .scale_percent = 50, .children = 3, .blast = "blast"};
  scene.explosion("blast").blast = {.power = 40};
  scene.set_off("cascade", {500, 120}, 0);
  scene.run(30);
  const std::size_t puffs = scene.events(EventType::Puff).size();
  const auto explosions = scene.events(EventType::Explosion);
  ASSERT_GT(puffs, 1);
  ASSERT_THAT(explosions, SizeIs(1 + puffs));
  EXPECT_EQ(explosions[1].amount, 40);
  EXPECT_EQ(explosions.back().amount, 20);
  EXPECT_EQ(explosions.back().id.tick, 4);
  EXPECT_EQ(scene.history(explosions.back()).back().id, explosions[0].id);
  EXPECT_THAT(scene.world().explosions, IsEmpty());
}

// Steps the world without keeping its events. Returns how many barrels are left standing.
int barrels_left_after(TestWorld& scene, int ticks) {
  Scratch scratch;
  Events events;
  for (int tick = 0; tick < ticks; ++tick) step(scene.world(), {}, {}, scratch, events);
  return static_cast<int>(std::ranges::count(scene.world().things, Status::Dormant, &Thing::status));
}

TEST_P(BothRulesets, AChainOfTenThousandBarrelsBurnsOut) {
  TestWorld scene(GetParam());
  scene.mission().height = 2000;
  scene.set(Switch::SharedBlastState, false);
  scene.explosion("blast").blast = {.power = 200, .reach = 20};
  scene.kind("barrel").fuse = 0;
  scene.kind("barrel").floats = true;
  for (int barrel = 0; barrel < 10'000; ++barrel)
    scene.put("barrel", {200 + barrel % 100 * 16, 300 + barrel / 100 * 16});
  scene.set_off("blast", {200, 300}, 0);
  EXPECT_EQ(barrels_left_after(scene, 10), 0);
  EXPECT_EQ(scene.seat(0).score, 10'000 * 10);
}

TEST_P(BothRulesets, AKindThatDropsItselfNeverMultiplies) {
  TestWorld scene(GetParam());
  scene.kind("barrel").drops = "barrel";
  scene.kind("barrel").fuse = 0;
  scene.stand("barrel", 500);
  scene.set_off("blast", {500, 40});
  EXPECT_EQ(barrels_left_after(scene, 5), 1);
}

TEST_P(BothRulesets, DebrisThatExplodesIntoDebrisStopsAtTheLimitOnThings) {
  TestWorld scene(GetParam());
  scene.mission().limits.things = 200;
  scene.kind("debris").explosions = {"debris"};
  scene.set_off("debris", {500, 40});
  for (int tick = 0; tick < 60; ++tick) {
    scene.run();
    ASSERT_LE(scene.world().thing_count(), 200);
  }
  EXPECT_THAT(scene.events(EventType::Limit),
              Contains(Field(&Event::number, static_cast<int>(LimitMet::Things))));
}

TEST_P(BothRulesets, ABlastIsChargedForAllThatItCanReach) {
  TestWorld scene(GetParam());
  scene.set(Switch::NoMargin, false);
  scene.mission().limits.blast_work = 100;
  scene.kind("barrel").radius = Fixed::of(512);
  scene.explosion("blast").blast = {.reach = 1};
  for (int barrel = 0; barrel < 200; ++barrel) scene.stand("barrel", 900);
  scene.set_off("blast", {500, -2000});
  scene.run();
  EXPECT_THAT(scene.events(EventType::Damage), IsEmpty());
  EXPECT_THAT(scene.events(EventType::Limit), SizeIs(1));
}

TEST(Fair, AWaveThatIsOverTheLimitOnWorkWaitsWhole) {
  TestWorld scene;
  scene.mission().limits.blast_work = 8;
  scene.explosion("blast").blast = {.power = 100, .reach = 30};
  scene.kind("barrel").fuse = 0;
  for (const int x : {550, 565, 580}) scene.stand("barrel", x);
  scene.set_off("blast", {570, 40});
  scene.run();
  EXPECT_THAT(scene.events(EventType::Explosion), SizeIs(1));
  EXPECT_THAT(scene.events(EventType::Limit), ElementsAre(Field(&Event::amount, 3)));
  scene.run();
  EXPECT_THAT(scene.events(EventType::Explosion), SizeIs(4));
}

}  // namespace
}  // namespace sortie::sim
