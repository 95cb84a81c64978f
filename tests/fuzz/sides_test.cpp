// How a finding is laid out and put into words.
#include "fuzz/finding/sides.h"

#include <gmock/gmock.h>

#include "fuzz/explain/explain.h"
#include "fuzz/explain/names.h"
#include "support/fuzzing.h"
#include "support/test_world.h"

namespace sortie::fuzz {
namespace {

using testing::ElementsAre;

Case shrunk_case(const Scene& scene, std::string_view signature) {
  const Source source = recorded_match(scene.world, {{.inputs = scene.inputs}}, 1);
  for (Case& found : run_campaign({.source = source, .runs = 1}).cases)
    if (found.witness.signature.text() == signature) return found;
  throw std::logic_error("the scene does not show it");
}

std::vector<std::string> ringed_in(const Side& side) {
  std::vector<std::string> names;
  for (const Label& label : side.labels)
    if (label.differs) names.push_back(label.name);
  return names;
}

TEST(Sides, TellApartTwoFireballsInOnePlace) {
  support::TestWorld scene(sim::Ruleset::Classic);
  scene.kind("plane").health = 1;
  const sim::Vector centre = scene.world().centre_of(scene.world().plane_of(0));
  for (const int seat : {0, 1}) scene.set_off("fireball", pixel_of(centre), seat);
  const Case found = shrunk_case({scene.world()}, "detonations/start/fireball/score");
  EXPECT_THAT(explain(found.scene, found.witness),
              testing::AllOf(testing::StartsWith("fireball A takes effect before fireball B: "),
                             testing::HasSubstr("seat 1 is credited with 1 kill")));
  const std::vector<Side> sides = sides_of(found.scene, found.witness);
  ASSERT_EQ(sides.size(), 2U);
  EXPECT_THAT(sides[0].order, ElementsAre("fireball A takes effect", "fireball B takes effect"));
  EXPECT_THAT(sides[1].order, ElementsAre("fireball B takes effect", "fireball A takes effect"));
  EXPECT_THAT(sides[0].outcome, testing::Contains("seat 0's plane loses 35 health to fireball A"));
  EXPECT_THAT(sides[1].outcome, testing::Contains("seat 0's plane is downed by seat 1"));
  EXPECT_THAT(ringed_in(sides[1]), testing::Contains("seat 0's plane"));
}

const Source& depot_scenes() {
  static const Source source = scenes(support::builtin_setup("depot", sim::Ruleset::Classic), 1);
  return source;
}

TEST(Sides, OfADoubleDeathRingItsVictimAndListWhatBefallsIt) {
  const Case found = support::first_case(depot_scenes(), "invariant/dies-twice").value();
  const std::vector<Side> sides = sides_of(found.scene, found.witness);
  ASSERT_EQ(sides.size(), 1U);
  ASSERT_EQ(ringed_in(sides[0]).size(), 1U);
  const std::string victim = ringed_in(sides[0])[0];
  EXPECT_THAT(sides[0].outcome, ElementsAre(victim + " dies twice"));
  EXPECT_THAT(sides[0].order,
              testing::AllOf(testing::SizeIs(testing::Ge(2U)), testing::Each(testing::HasSubstr(victim))));
}

TEST(Sides, OfTwinsNameEachThingAlikeUnderItsOtherId) {
  const Case found = support::first_case(depot_scenes(), "invariant/creation-order").value();
  std::vector<Side> sides = sides_of(found.scene, found.witness);
  ASSERT_EQ(sides.size(), 2U);
  EXPECT_NE(sides[0].outcome, sides[1].outcome);
  EXPECT_NE(sides[0].order, sides[1].order);
  EXPECT_THAT(sides[0].order, testing::UnorderedElementsAreArray(sides[1].order));
  const sim::World& twin = found.witness.twin->world;
  for (const Label& label : sides[1].labels) {
    if (label.thing == 0) continue;
    const sim::Vector centre = twin.centre_of(*twin.find({label.thing}));
    EXPECT_EQ(std::pair(centre.x.whole(), centre.y.whole()), std::pair(label.x, label.y)) << label.name;
  }
}

TEST(Sides, SpeakOfALimitOnlyIfTheFindingNeedsIt) {
  support::TestWorld fires(sim::Ruleset::Classic);
  fires.kind("plane").health = 1;
  fires.mission().limits.explosions = 1;
  const sim::Vector centre = fires.world().centre_of(fires.world().plane_of(0));
  for (const int seat : {0, 1}) fires.set_off("fireball", pixel_of(centre), seat);
  const Case on_plane = shrunk_case({fires.world()}, "detonations/start/fireball/score");
  EXPECT_THAT(explain(on_plane.scene, on_plane.witness), testing::StartsWith("fireball A"));

  const Case crowded = support::first_case(depot_scenes(), "moves/move/plane/things", [](const Case& each) {
                         return population(each.scene.world) > sim::kMaxSeats / 2;
                       }).value();
  EXPECT_THAT(explain(crowded.scene, crowded.witness), testing::StartsWith("at the limit on things, "));
  EXPECT_EQ(sides_of(crowded.scene, crowded.witness)[0].title, "Natural order, at the limit on things");
}

TEST(Steps, TellTheGroundFromAWall) {
  support::TestWorld scene;
  const sim::Item hit{.kind = scene.world().stage->standard.shot};
  EXPECT_THAT(steps_of(scene.world(), sim::ChoicePoint::Contacts, std::array{hit, hit}),
              ElementsAre("a new shot hits the ground", "a new shot hits a wall"));
}

TEST(Steps, ThatWouldReadAlikeAreCounted) {
  support::TestWorld scene;
  const sim::Item shot{.kind = scene.world().stage->standard.shot};
  EXPECT_THAT(steps_of(scene.world(), sim::ChoicePoint::Moves, std::array{shot, shot}),
              ElementsAre("a new shot moves (1 of 2)", "a new shot moves (2 of 2)"));
}

}  // namespace
}  // namespace sortie::fuzz
