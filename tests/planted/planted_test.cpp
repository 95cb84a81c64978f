#include <algorithm>

#include <gmock/gmock.h>

#include "bugs.h"
#include "support/fuzzing.h"

namespace sortie::planted {
namespace {

const fuzz::Source& fair_scenes() {
  static const fuzz::Source source = fuzz::scenes(support::builtin_setup("depot", sim::Ruleset::Fair), 2);
  return source;
}

struct Planting {
  const char* name;
  Bug bug;
  const char* signature;  // or its start
};

class PlantedBug : public testing::TestWithParam<Planting> {
  void TearDown() override { chosen_bug = Bug::None; }
};

TEST_P(PlantedBug, IsCaughtInASmallSceneThatIsCleanWithoutIt) {
  const fuzz::Source& scenes = fair_scenes();
  chosen_bug = GetParam().bug;
  const std::optional<fuzz::Case> found =
      support::first_case(scenes, GetParam().signature,
                          [](const fuzz::Case& each) { return fuzz::population(each.scene.world) <= 4; });
  ASSERT_TRUE(found);
  EXPECT_THAT(found->cures, testing::IsEmpty());

  chosen_bug = Bug::None;
  const fuzz::Scene sound{sim::restore(scenes.stage, found->scene.world.state()), found->scene.inputs};
  EXPECT_FALSE(fuzz::Reproducer(sound, found->witness, found->search).persists(sound));
}

INSTANTIATE_TEST_SUITE_P(
    InFair, PlantedBug,
    testing::Values(
        Planting{"FirstHitTakesTheCredit", Bug::FirstHitTakesTheCredit, "contacts/heavy/plane/score"},
        Planting{"LastHitSetsTheDamage", Bug::LastHitSetsTheDamage, "detonations/start/blast/harm"},
        Planting{"PushesAreAveraged", Bug::PushesAreAveraged, "detonations/start/blast/trajectory"},
        Planting{"StruckThingsStrikeNothing", Bug::StruckThingsStrikeNothing, "contacts/heavy/plane/harm"},
        Planting{"OneShotIsFiredATick", Bug::OneShotIsFiredATick, "moves/move"},
        Planting{"GunAimsAtTheLastPlane", Bug::GunAimsAtTheLastPlane, "victims/aim/plane+target"},
        Planting{"FirstVictimShieldsTheRest", Bug::FirstVictimShieldsTheRest, "victims/visit/blast/harm"},
        Planting{"DebrisSeedCountsPieces", Bug::DebrisSeedCountsPieces, "detonations/start/debris"},
        Planting{"LayoutSeedCountsEvents", Bug::LayoutSeedCountsEvents, "detonations/start"},
        // In DDNet, the order of spawning came to decide collisions; in Box2D, which of two bodies
        // was made first flipped their contact.
        Planting{"OlderThingIsUnharmed", Bug::OlderThingIsUnharmed, "invariant/creation-order"},
        Planting{"LowerIdIsUnharmed", Bug::LowerIdIsUnharmed, "invariant/creation-order"},
        Planting{"LowestSeatTakesTheCredit", Bug::LowestSeatTakesTheCredit, "invariant/seat-numbers"},
        Planting{"MoverIsNotRelinked", Bug::MoverIsNotRelinked, "invariant/blockmap"},
        Planting{"SleepersAreNotTouched", Bug::SleepersAreNotTouched, "invariant/contacts"},
        Planting{"GunsAreNotWoken", Bug::GunsAreNotWoken, "invariant/sleep"},
        Planting{"VictimIsListedTwice", Bug::VictimIsListedTwice, "invariant/hit-twice"},
        Planting{"DeathIsReportedTwice", Bug::DeathIsReportedTwice, "invariant/dies-twice"},
        Planting{"SleeperIsNotHashed", Bug::SleeperIsNotHashed, "invariant/hash"},
        Planting{"SnapshotForgetsExplosions", Bug::SnapshotForgetsExplosions, "invariant/snapshot"}),
    [](const auto& each) { return each.param.name; });

std::vector<Handled> handled_at(sim::ChoicePoint point, const fuzz::Scene& scene,
                                const sim::Schedule& schedule) {
  sim::Scratch scratch;
  fuzz::Outcome outcome;
  handled.clear();
  is_spying = true;
  fuzz::play(scene, schedule, scratch, outcome);
  is_spying = false;
  std::erase_if(handled, [&](const Handled& item) { return item.point != point; });
  return handled;
}

// The spy stands in the rules for waves of explosions and for blasts, not in those for fireballs and guns.
bool is_spied_on(const sim::Stage& stage, const sim::Choice& choice) {
  const auto all_of_style = [&](sim::Style style) {
    return std::ranges::all_of(choice.items, [&](const sim::Item& item) {
      return item.explosion != sim::kNone && stage.explosions[item.explosion].style == style;
    });
  };
  return choice.point == sim::ChoicePoint::Victims ? all_of_style(sim::Style::Blast)
                                                   : !all_of_style(sim::Style::Fireball);
}

TEST(FairRules, TakeUpEachListInThePermutedOrder) {
  std::array<int, sim::kCountOf<sim::ChoicePoint>> reordered{};
  support::for_each_scene(fair_scenes(), 60, [&](const fuzz::Scene& scene) {
    sim::Scratch scratch;
    fuzz::Outcome outcome;
    sim::Trace trace;
    fuzz::play(scene, {}, scratch, outcome, &trace);
    for (const sim::Choice& choice : trace.choices) {
      if (!is_spied_on(*scene.world.stage, choice)) continue;
      fuzz::Order order = fuzz::natural_order(static_cast<int>(choice.items.size()));
      std::ranges::rotate(order, order.begin() + 1);
      std::vector<Handled> expected;
      for (const int place : order)
        expected.push_back({choice.point, choice.items[place].thing, choice.items[place].explosion});
      const auto follows = [&](const sim::Schedule& schedule) {
        const std::vector<Handled> seen = handled_at(choice.point, scene, schedule);
        return !std::ranges::search(seen, expected).empty();
      };
      EXPECT_TRUE(follows({{scene.world.tick, choice.point, choice.occurrence, order}}))
          << name_of(choice.point);
      reordered[static_cast<std::size_t>(choice.point)] += follows({}) ? 0 : 1;
    }
    return true;
  });
  EXPECT_THAT(reordered, testing::Each(testing::Gt(5)));
}

}  // namespace
}  // namespace sortie::planted
