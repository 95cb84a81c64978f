#include <algorithm>
#include <numeric>

#include <gmock/gmock.h>

#include "bugs.h"
#include "sim/tick/context.h"
#include "support/fuzzing.h"

namespace sortie::planted {
namespace {

const fuzz::Source& fair_scenes() {
  static const fuzz::Source source = fuzz::scenes(support::builtin_setup("depot", sim::Ruleset::Fair), 2);
  return source;
}

class PlantedBug : public testing::TestWithParam<std::size_t> {};

TEST_P(PlantedBug, IsCaughtInASmallSceneThatIsCleanWithoutIt) {
  const Bug& bug = all_bugs()[GetParam()];
  const fuzz::Source& scenes = fair_scenes();
  std::optional<sim::ScopedFault> fault(bug.code);
  const std::optional<fuzz::Case> found = support::first_case(
      scenes, bug.signature, [](const fuzz::Case& each) { return fuzz::population(each.scene.world) <= 4; });
  ASSERT_TRUE(found);
  EXPECT_THAT(found->cures, testing::IsEmpty());
  EXPECT_GE(fuzz::population(found->scene.world), bug.needs == Needs::ThreeThings ? 3 : 1);

  fault.reset();
  const fuzz::Scene sound{sim::restore(scenes.stage, found->scene.world.state()), found->scene.inputs};
  EXPECT_FALSE(fuzz::Reproducer(sound, found->witness, found->search).persists(sound));
}

INSTANTIATE_TEST_SUITE_P(InFair, PlantedBug, testing::Range<std::size_t>(0, all_bugs().size()),
                         [](const auto& each) { return all_bugs()[each.param].name; });

// An item of a list, as the rules took it up.
struct Handled {
  sim::ChoicePoint point = sim::ChoicePoint::Moves;
  sim::ThingId thing;
  int explosion = sim::kNone;

  bool operator==(const Handled&) const = default;
};

std::vector<Handled> handled;

bool record(const Handled& item) {
  handled.push_back(item);
  return false;
}

constexpr sim::FaultPoints kSpy{
    .move_thing = [](sim::TickContext&, sim::Thing& thing) { record({sim::ChoicePoint::Moves, thing.id}); },
    .resolve_hit = [](sim::TickContext&,
                      const sim::Hit& hit) { return record({sim::ChoicePoint::Contacts, hit.victim}); },
    .run_explosion =
        [](sim::TickContext&, sim::Explosion& explosion) {
          record({sim::ChoicePoint::Detonations, explosion.thing, explosion.type});
        },
    .visit_victim =
        [](sim::TickContext&, const sim::Blast& blast, const sim::Thing& thing) {
          return record({sim::ChoicePoint::Victims, thing.id, blast.type});
        }};

std::vector<Handled> handled_at(sim::ChoicePoint point, const fuzz::Scene& scene,
                                const sim::Schedule& schedule) {
  sim::Scratch scratch;
  fuzz::Outcome outcome;
  handled.clear();
  const sim::ScopedFault spy(kSpy);
  fuzz::play(scene, schedule, scratch, outcome);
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
  std::array<int, sim::count_in<sim::ChoicePoint>(sim::kFirstRulesVersion)> reordered{};
  support::for_each_scene(fair_scenes(), 60, [&](const fuzz::Scene& scene) {
    sim::Scratch scratch;
    fuzz::Outcome outcome;
    sim::Trace trace;
    fuzz::play(scene, {}, scratch, outcome, &trace);
    for (const sim::Choice& choice : trace.choices) {
      if (!is_spied_on(*scene.world.stage, choice)) continue;
      std::vector<int> order(choice.items.size());
      std::iota(order.begin(), order.end(), 0);
      std::ranges::rotate(order, order.begin() + 1);
      std::vector<Handled> expected;
      expected.reserve(order.size());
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
