// The fuzzer on a mission with every condition and action: what its scenes reach, and what they show.
#include <set>

#include <gmock/gmock.h>

#include "fuzz/source/exhaust.h"
#include "support/fuzzing.h"

namespace sortie::fuzz {
namespace {

sim::Setup objectives_setup(sim::Ruleset rules) {
  return sim::make_setup(mission::load(SORTIE_SOURCE_DIR "/tests/golden/objectives.json").mission, rules, 4,
                         1);
}

// The last runs, which are those of the triggers.
Source exhaustive_firings(sim::Ruleset rules, std::uint64_t runs) {
  const Exhaustion all = exhaust(objectives_setup(rules), 2);
  return {all.source.stage, [=](std::uint64_t run, const Visitor& visit) {
            all.source.play_run(all.runs - 1 - run % runs, visit);
          }};
}

constexpr std::uint64_t kFiringRuns = 30 + 30 * 29 / 2;  // of ten triggers, each for three seats

std::set<int> triggers_permuted_in(const Source& source, std::uint64_t runs) {
  std::set<int> triggers;
  sim::Scratch scratch;
  Outcome outcome;
  sim::Trace trace;
  support::for_each_scene(source, runs, [&](const Scene& scene) {
    play(scene, {}, scratch, outcome, &trace);
    for (const sim::Choice& choice : trace.choices)
      for (const sim::Item& item : choice.items) triggers.insert(item.trigger);
    return true;
  });
  triggers.erase(sim::kNone);
  return triggers;
}

TEST(Triggers, EachFiresTogetherWithAnotherInGuidedAndInExhaustiveScenes) {
  EXPECT_THAT(triggers_permuted_in(scenes(objectives_setup(sim::Ruleset::Fair), 1), 500),
              testing::SizeIs(10));
  EXPECT_THAT(triggers_permuted_in(exhaustive_firings(sim::Ruleset::Fair, kFiringRuns), kFiringRuns),
              testing::SizeIs(10));
}

TEST(Triggers, UnderFairNoOrderIdOrSeatNumberMatters) {
  const Source source = exhaustive_firings(sim::Ruleset::Fair, kFiringRuns);
  const Source some{source.stage,
                    [&](std::uint64_t run, const Visitor& visit) { source.play_run(run * 7, visit); }};
  Explorer explorer;
  InvariantChecker checker;
  SearchStats stats = empty_stats(*source.stage);
  Witnesses witnesses;
  support::for_each_scene(some, kFiringRuns / 7, [&](const Scene& scene) {
    explorer.explore(scene, {.points = {sim::ChoicePoint::Triggers}, .cosmetic = true}, stats, witnesses);
    checker.check(scene, witnesses);
    return true;
  });
  EXPECT_GT(stats.schedules(), 100U);
  for (const Witness& witness : witnesses) ADD_FAILURE() << witness.signature.text() << witness.violation;
}

TEST(Triggers, InTurnOrderDecidesWhoTakesAThingAndWhoWins) {
  const Source source = exhaustive_firings(sim::Ruleset::Classic, kFiringRuns);
  EXPECT_TRUE(support::first_case(source, "triggers/take/prop/score"));
  EXPECT_TRUE(support::first_case(source, "triggers/fire/count/winner"));
}

}  // namespace
}  // namespace sortie::fuzz
