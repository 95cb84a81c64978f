// What the fuzzer must find, unaided, in generated scenes under the classic rules.
#include <gmock/gmock.h>

#include "fuzz/explain/explain.h"
#include "support/fuzzing.h"
#include "support/test_world.h"

namespace sortie::fuzz {
namespace {

using sim::Switch;
using testing::ContainsRegex;

// Only the goal `targets` has a last building to fall.
sim::Setup classic_setup() {
  sim::Setup setup = support::builtin_setup("depot", sim::Ruleset::Classic);
  setup.mission.game.goal = sim::Goal::Targets;
  return setup;
}

const Source& classic_scenes() {
  static const Source source = scenes(classic_setup(), 1);
  return source;
}

struct Quirk {
  const char* name;
  const char* signature;  // or its start
  Switch cure;
  int most_things;
  const char* words;      // a pattern for its explanation
  const char* pair = "";  // only to save time: scenes without two of this kind or explosion are passed over
};

// Scenes with many fireballs are unguided ones, which are also quicker to make and pass over.
Source scenes_with_two(const std::string& name) {
  const Source all = name == "fireball" ? unguided_scenes(classic_setup(), 1) : classic_scenes();
  const auto has_two = [kind = all.stage->find_kind(name),
                        type = all.stage->find_explosion(name)](const sim::World& world) {
    const auto of_kind = [kind](const sim::Thing& thing) { return thing.exists() && thing.kind == kind; };
    return std::ranges::count_if(world.things, of_kind) +
               std::ranges::count(world.explosions, type, &sim::Explosion::type) >=
           2;
  };
  return {all.stage, [all, has_two, any = name.empty()](std::uint64_t run, const Visitor& visit) {
            all.play_run(run,
                         [&](const Scene& scene) { return (any || has_two(scene.world)) && visit(scene); });
          }};
}

class ClassicQuirk : public testing::TestWithParam<Quirk> {};

TEST_P(ClassicQuirk, IsFoundShrunkAndExplainedWithItsSwitch) {
  const Quirk& quirk = GetParam();
  const std::optional<Case> found =
      support::first_case(scenes_with_two(quirk.pair), quirk.signature, [&](const Case& each) {
        return population(each.scene.world) <= quirk.most_things &&
               std::ranges::count(each.cures, Cure{quirk.cure}) == 1 &&
               testing::Value(explain(each.scene, each.witness), ContainsRegex(quirk.words));
      });
  EXPECT_TRUE(found);
}

INSTANTIATE_TEST_SUITE_P(
    FromScenes, ClassicQuirk,
    testing::Values(
        Quirk{"RelinkMultiHit", "victims/multi-hit/blast/harm", Switch::LiveLinks, 4,
              "health to the [a-z-]+ twice"},
        Quirk{"OverwrittenBlastState", "victims/overwritten/blast/harm", Switch::SharedBlastState, 4,
              "visits"},
        Quirk{"EighthFireball", "detonations/dropped/fireball", Switch::SevenSlots, 9, "finds no slot",
              "fireball"},
        Quirk{"GunsSeeEarlierMoves", "moves/aim/plane+target", Switch::MovesInTurn, 3, "moves before"},
        Quirk{"TargetTriesOnePlane", "victims/aim/plane+target/things", Switch::FirstEnemy, 4, "considers"},
        Quirk{"BalloonTriesOnePlane", "victims/aim/balloon+plane/things", Switch::FirstEnemy, 4, "considers"},
        Quirk{"ChainedDebrisSeed", "any/scatter/debris/seed", Switch::ChainedDebrisSeed, 3, "debris seed"},
        Quirk{"StoppedShotIsNoLongerYoung", "contacts/light/plane/harm", Switch::HitsInTurn, 4,
              "shot.*(wounded|downed)", "shot"},
        Quirk{"FirstCausePaysForTheOx", "contacts/destroy/ox/score", Switch::HitsInTurn, 3, "200 for ox"},
        Quirk{"LaterStrikeSavesTheBird", "contacts/strike/bird/harm", Switch::HitsInTurn, 3, "tick startled"},
        Quirk{"CrashedPlaneIsNotBlamed", "contacts/crash/plane/score", Switch::HitsInTurn, 3,
              "for (ox|bird)"},
        Quirk{"FirstHitDecidesTheExplosion", "contacts/heavy/plane/things", Switch::HitsInTurn, 3,
              "sets off"},
        Quirk{"AlternatingNudge", "contacts/heavy/plane/trajectory", Switch::AlternatingNudge, 2, "moves at"},
        Quirk{"LastHoldingHitFirstLoses", "contacts/destroy/target/winner", Switch::InstantVictory, 4,
              "won by"},
        Quirk{"RocketHitsTheFirstItMeets", "contacts/burst/rocket", Switch::HitsInTurn, 3, "to rocket"},
        Quirk{"FireballSparesEarlierThings", "victims/visit/fireball/harm", Switch::FireballsInTurn, 3,
              "destroyed"},
        Quirk{"BonusGoesWithTheLastPlant", "victims/visit/fireball/score", Switch::FireballsInTurn, 4,
              "for the last plant", "fireball"},
        Quirk{"LowestSlotInjures", "detonations/start/fireball", Switch::FireballsInTurn, 4, "fireball",
              "fireball"},
        Quirk{"OneBlastHitsTwice", "invariant/hit-twice", Switch::LiveLinks, 4, "hits .* twice"}),
    [](const auto& each) { return each.param.name; });

TEST(ClassicRules, LetTheFirstBlastTakeTheKill) {
  const std::optional<Case> found = support::first_case(classic_scenes(), "detonations/start/blast/score");
  ASSERT_TRUE(found);
  // The other two switches each imply the first.
  EXPECT_THAT(found->cures,
              testing::Contains(Cure{Switch::BlastsInTurn, Switch::LiveLinks, Switch::SharedBlastState}));
}

TEST(ClassicRules, LetNoScheduleRelinkAChainUnderAnOuterBlast) {
  support::TestWorld mined(sim::Ruleset::Classic);
  mined.set(Switch::SharedBlastState, false);
  mined.kind("barrel").health = 1000;
  for (const char* kind : {"barrel", "mine", "barrel"})
    mined.stand(kind, 530 + 20 * mined.count("barrel") + 20 * mined.count("mine"));
  mined.set_off("blast", {550, 50});
  const Scene scene{mined.world()};
  SearchStats stats = empty_stats(*scene.world.stage);
  Witnesses witnesses;
  Explorer().explore(scene, {.points = {sim::ChoicePoint::Victims}}, stats, witnesses);
  EXPECT_GT(stats.schedules(), 0U);
  for (const Witness& witness : witnesses) EXPECT_NE(witness.aspect, Aspect::Harm) << explain(scene, witness);
}

TEST(ClassicRules, LetTheOrderOfMovesDecideThatOfBlasts) {
  const std::optional<Case> found = support::first_case(classic_scenes(), "moves/knock-on");
  ASSERT_TRUE(found);
  EXPECT_THAT(explain(found->scene, found->witness), ContainsRegex("moves before"));
}

}  // namespace
}  // namespace sortie::fuzz
