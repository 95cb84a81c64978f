#include <set>

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "fuzz/order/rearrangement.h"
#include "support/fuzzing.h"

namespace sortie::fuzz {
namespace {

using Inversions = std::set<std::pair<int, int>>;

// All that can matter about an order: which dependent pairs it turns round.
Inversions inversions_of(const Group& group, const orderfuzz::Permutation& order) {
  Inversions inversions;
  for (auto early = order.begin(); early != order.end(); ++early) {
    for (auto late = early + 1; late != order.end(); ++late)
      if (*early > *late && group.dependent(*early, *late)) inversions.emplace(*late, *early);
  }
  return inversions;
}

RC_GTEST_PROP(Orders, EachStepTowardsAPlanSwapsTheTwoThatItNames, (std::uint64_t seed)) {
  sim::Choice choice;
  for (int item = *rc::gen::inRange(2, 8); item > 0; --item)
    choice.items.push_back({.kind = static_cast<int>(choice.items.size())});
  const Group group = whole_list(choice);
  const std::vector<Rearrangement> plan{
      {&group, orderfuzz::sample_permutations(group, 4, orderfuzz::Random(seed)).back()}};
  const Inversions goal = inversions_of(group, plan[0].order);
  Inversions so_far;
  for (std::int64_t swaps = 1; swaps <= std::ssize(goal); ++swaps) {
    const Waypoint waypoint = walk_towards(plan, swaps);
    so_far.emplace(waypoint.last.first.kind, waypoint.last.second.kind);
    RC_ASSERT(inversions_of(group, waypoint.plan.at(0).order) == so_far);
  }
  RC_ASSERT(so_far == goal);
}

// Without pruning, any swap at all may turn out to be the one that matters.
TEST(Pruning, NeverSkipsTheSwapThatDecides) {
  const Source source = scenes(support::builtin_setup("depot", sim::Ruleset::Classic), 2);
  Explorer explorer;
  SearchStats pruned = empty_stats(*source.stage);
  SearchStats unpruned = pruned;
  int decisive_swaps = 0;
  support::for_each_scene(source, 80, [&](const Scene& scene) {
    Witnesses all;
    Witnesses kept;
    explorer.explore(scene, {.prune = false}, unpruned, all);
    explorer.explore(scene, {}, pruned, kept);
    EXPECT_TRUE(all.empty() || !kept.empty()) << all.front().signature.text();

    sim::Scratch scratch;
    Outcome natural;
    play(scene, {}, scratch, natural);
    for (const Witness& witness : all) {
      const auto& [point, first, second] = witness.decisive;
      EXPECT_TRUE(dependent({scene.world, natural.events}, point, first, second)) << witness.signature.text();
      ++decisive_swaps;
    }
    return true;
  });
  EXPECT_GT(decisive_swaps, 50);
  EXPECT_LT(pruned.schedules(), unpruned.schedules());
}

TEST(Pruning, LeavesNothingToTryAmongThingsFarApart) {
  const Scene scene{sim::make_world(sim::make_stage([] {
    sim::Setup setup = support::builtin_setup("dogfight", sim::Ruleset::Classic, 2);
    setup.mission.things.clear();
    setup.berths[0].x = 100;
    return setup;
  }()))};
  for (const bool prune : {true, false}) {
    SearchStats stats = empty_stats(*scene.world.stage);
    Witnesses witnesses;
    Explorer().explore(scene, {.prune = prune}, stats, witnesses);
    EXPECT_EQ(stats.schedules(), prune ? 0U : 1U);
    EXPECT_EQ(stats.coverage.kinds[scene.world.stage->standard.plane], prune ? Reach::Seen : Reach::Permuted);
  }
}

}  // namespace
}  // namespace sortie::fuzz
