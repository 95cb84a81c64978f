#include "fuzz/finding/shrink.h"

#include <gmock/gmock.h>

#include "sim/world/table.h"
#include "support/fuzzing.h"

namespace sortie::fuzz {
namespace {

TEST(Shrinking, LeavesOnlyTheThingsKeysAndSwapsThatMatter) {
  const auto stage = sim::make_stage(support::builtin_setup("depot", sim::Ruleset::Classic));
  Scene scene{sim::make_world(stage), {sim::input::kGun | sim::input::kThrottleUp}};
  const auto add = [&](const char* kind, sim::Vector position, int seat) {
    sim::Thing thing = sim::make_thing(*stage, stage->find_kind(kind), position);
    thing.blame = sim::SeatSet::of(seat);
    thing.health = 1;
    return sim::add_thing(scene.world, thing);
  };
  const sim::ThingId barrel = add("barrel", sim::Vector::of(960, 150), sim::kNone);
  const sim::Vector centre = scene.world.centre_of(*scene.world.find(barrel));
  add("shot", centre, 0);
  add("shot", centre, 1);

  SearchStats stats = empty_stats(*stage);
  Witnesses witnesses;
  Explorer().explore(scene, {.points = {sim::ChoicePoint::Contacts}}, stats, witnesses);
  ASSERT_EQ(witnesses.size(), 1U);
  ASSERT_GT(population(scene.world), 50);

  Case found{.scene = scene, .witness = witnesses.front()};
  minimize(found, {});
  EXPECT_EQ(found.witness.signature.text(), "contacts/hurt/prop/score");
  EXPECT_EQ(population(found.scene.world), 3);
  EXPECT_THAT(found.scene.inputs, testing::Each(0));
  EXPECT_LE(found.witness.swaps, 2);
  EXPECT_THAT(found.cures, testing::ElementsAre(Cure{sim::Switch::HitsInTurn}));
}

}  // namespace
}  // namespace sortie::fuzz
