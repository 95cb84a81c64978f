// What the guided and the exhaustive scenes are sure to reach.
#include <set>

#include <gmock/gmock.h>

#include "fuzz/source/corpus.h"
#include "fuzz/source/exhaust.h"
#include "sim/world/hash.h"
#include "support/fuzzing.h"

namespace sortie::fuzz {
namespace {

sim::Setup depot_setup(int seats = 4) { return support::builtin_setup("depot", sim::Ruleset::Fair, seats); }

// Calls `use(scene, events, trace)` for the natural order of each scene.
void for_each_natural_tick(const Source& source, std::uint64_t runs, auto use) {
  sim::Scratch scratch;
  Outcome outcome;
  sim::Trace trace;
  support::for_each_scene(source, runs, [&](const Scene& scene) {
    play(scene, {}, scratch, outcome, &trace);
    use(scene, outcome.events, trace);
    return true;
  });
}

TEST(ImpossiblePairs, FollowFromTheKillTableAndTheSeats) {
  const auto meet = [](int seats, const char* kind, const char* other) {
    const auto stage = sim::make_stage(depot_setup(seats));
    return can_meet(*stage, stage->find_kind(kind), stage->find_kind(other));
  };
  EXPECT_TRUE(meet(2, "bomb", "church"));
  EXPECT_TRUE(meet(2, "debris", "plane"));
  EXPECT_FALSE(meet(2, "debris", "church"));
  EXPECT_FALSE(meet(2, "bird", "flock"));
  EXPECT_TRUE(meet(2, "plane", "plane"));
  EXPECT_FALSE(meet(1, "plane", "plane"));
}

TEST(SceneBuilder, PutsEveryKindInEachOfItsConditions) {
  sim::Setup setup = depot_setup();
  setup.mission.game.protection = 30;
  const sim::World start = only_planes(sim::make_world(sim::make_stage(setup)));
  SceneBuilder builder;
  std::set<Condition> seen;
  for (int kind = 0; kind < std::ssize(start.stage->kinds); ++kind) {
    for (const Condition condition : conditions_of(*start.stage, kind)) {
      Scene scene{start};
      builder.add_touching(scene, std::array{ThingSpec{kind, condition, 0}}, {1000, 150});
      const sim::World world = sim::restore(start.stage, scene.world.state());
      const sim::Thing& thing = kind == start.stage->standard.plane ? world.plane_of(0) : world.things.back();
      EXPECT_EQ(sim::name_of(condition_of(world, thing)), sim::name_of(condition))
          << world.kind_of(thing).name;
      seen.insert(condition);
    }
  }
  EXPECT_EQ(seen.size(), sim::kCountOf<Condition>);
}

TEST(GuidedScenes, BringTogetherJustThePossiblePairsOfEveryBuiltInMission) {
  for (const std::string_view name : mission::builtin_names()) {
    const Source source = scenes(support::builtin_setup(name, sim::Ruleset::Fair), 1);
    const sim::Stage& stage = *source.stage;
    Coverage met(stage.kinds.size(), stage.explosions.size());
    for_each_natural_tick(source, kDefaultSceneRuns,
                          [&](const Scene&, const sim::Events&, const sim::Trace& trace) {
                            for (const sim::Choice& choice : trace.choices)
                              for (const sim::Item& item : choice.items) met.note(item, Reach::Seen);
                          });
    for (int kind = 0; kind < std::ssize(stage.kinds); ++kind) {
      for (int other = 0; other <= kind; ++other) {
        EXPECT_EQ(met.pairs[Coverage::pair_index(kind, other)] == Reach::Seen, can_meet(stage, kind, other))
            << name << ": " << stage.kinds[kind].name << '+' << stage.kinds[other].name;
      }
    }
  }
}

TEST(GuidedScenes, MeetEveryLimitAndReachMoreThanUnguidedOnes) {
  std::set<int> limits;
  const auto features_in = [&](const Source& source) {
    std::set<Feature> all;
    for_each_natural_tick(source, kDefaultSceneRuns,
                          [&](const Scene& scene, const sim::Events& events, const sim::Trace& trace) {
                            for (const Feature feature : features_of(scene.world, events, trace))
                              all.insert(feature);
                            for (const sim::Event& event : events)
                              if (event.type == sim::EventType::Limit) limits.insert(event.number);
                          });
    return all.size();
  };
  EXPECT_GT(features_in(scenes(depot_setup(), 1)), features_in(unguided_scenes(depot_setup(), 1)) * 3 / 2);
  EXPECT_THAT(limits, testing::SizeIs(sim::kCountOf<sim::LimitMet> - 1))
      << "all but that on triggers, of which it has none";
}

TEST(GuidedScenes, DoNotDependOnWhichWereAskedForBefore) {
  const auto catalog = std::make_shared<const SceneCatalog>(make_catalog(sim::make_stage(depot_setup())));
  Corpus rising(catalog);
  Corpus falling(catalog);
  std::vector<std::uint64_t> hashes(30);
  for (std::size_t number = 0; number < hashes.size(); ++number)
    hashes[number] = sim::full_hash(rising.scene(number).world);
  for (std::size_t number = hashes.size(); number-- > 0;)
    EXPECT_EQ(sim::full_hash(falling.scene(number).world), hashes[number]);
}

TEST(Exhaust, MakesEveryTwoThingsThatCanTouchDoSo) {
  const Exhaustion all = exhaust(depot_setup(), 3);
  const sim::Stage& stage = *all.source.stage;
  const sim::World start = sim::make_world(all.source.stage);
  // Every 13th run, to be quick.
  const Source some{all.source.stage,
                    [&](std::uint64_t run, const Visitor& visit) { all.source.play_run(run * 13, visit); }};
  std::size_t pairs = 0;
  for_each_natural_tick(
      some, all.runs / 13, [&](const Scene& scene, const sim::Events&, const sim::Trace& trace) {
        std::vector<sim::Thing> things;
        std::ranges::copy_if(scene.world.things, std::back_inserter(things), [&](const sim::Thing& thing) {
          return thing.exists() &&
                 (thing.kind != stage.standard.plane || thing.x != start.plane_of(thing.seat).x);
        });
        for (auto one = things.begin(); one != things.end(); ++one) {
          for (auto another = things.begin(); another != one; ++another) {
            const auto found = std::ranges::count(trace.contacts, std::pair(one->id, another->id)) +
                               std::ranges::count(trace.contacts, std::pair(another->id, one->id));
            ASSERT_EQ(found, can_meet(stage, one->kind, another->kind) ? 1 : 0)
                << stage.kinds[one->kind].name << '+' << stage.kinds[another->kind].name;
            pairs += found;
          }
        }
      });
  EXPECT_GT(pairs, 1000U);
}

TEST(Exhaust, SharesThingsAmongSeatsInEveryWayButForRenaming) {
  const auto ways_for_two_bombs = [](const sim::Setup& setup) {
    const Exhaustion all = exhaust(setup, 2);
    std::vector<std::vector<int>> ways;
    support::for_each_scene(all.source, all.runs, [&](const Scene& scene) {
      std::vector<int> seats;
      for (const sim::Thing& thing : scene.world.things)
        if (thing.category == sim::Category::Bomb) seats.push_back(thing.seat);
      if (seats.size() == 2 && scene.world.explosions.empty()) ways.push_back(seats);
      return true;
    });
    return ways;
  };
  using Ways = std::vector<std::vector<int>>;
  EXPECT_EQ(ways_for_two_bombs(depot_setup()), (Ways{{0, 0}, {0, 1}, {0, 2}}));
  EXPECT_EQ(ways_for_two_bombs(depot_setup(2)), (Ways{{0, 0}, {0, 1}}));
}

}  // namespace
}  // namespace sortie::fuzz
