#include "solo/game.h"

#include <cstdlib>

#include <gmock/gmock.h>

#include "mission/load.h"
#include "recording/writer.h"
#include "sim/step.h"
#include "sim/world/hash.h"
#include "sim/world/table.h"
#include "solo/verify.h"
#include "support/test_world.h"

namespace sortie::solo {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

sim::Mission frontier() { return mission::load_builtin(kStandardMission).mission; }

// Home is at column 100, and the enemy's territory starts at 1000.
sim::Mission plain(const std::string& things) {
  return mission::load_texts(
             {{"t.json", R"({"version": 1, "ground": [[2999, 30]], "things": [)" + things + R"(],
    "runways": [{"x": 100}, {"x": 2500, "side": 2, "faces_left": true, "territory_left": 1000, "territory_right": 2999}]})"}})
      .mission;
}

// One level, played a tick at a time.
struct Level {
  explicit Level(Game& of) : game(of), scene(of.opening_world()) {}

  void play(int ticks, const std::function<sim::Input()>& player = [] { return sim::Input{0}; }) {
    sim::World& world = scene.world();
    sim::Scratch scratch;
    sim::Events events;
    for (; ticks > 0 && !world.over(); --ticks) {
      recording::TickInputs tick;
      fly_enemies(world, game.options().enemies, tick);
      tick.inputs[kPlayer] = player();
      sim::step(world, tick.inputs, {}, scratch, events);
      game.observe(world, events);
      if (writer) writer->add(tick, world, sim::state_hash(world));
    }
  }
  void let_an_ace_fly(int ticks) {
    play(ticks, [&] { return pilot::fly(scene.world(), kPlayer, pilot::Skill::Ace); });
  }
  // On the building with its left edge there.
  void bomb(int x) {
    scene.put("bomb", {x + 8, 42}, {0, -1}, kPlayer);
    play(1);
  }
  void lose_a_plane() {
    scene.fly(kPlayer, {600, 36}, sim::kDown);
    play(14);
  }
  void land() {
    scene.fly(kPlayer, {104, 46});
    play(1, [] { return sim::input::kHome; });
  }

  Game& game;
  support::TestWorld scene;
  std::optional<recording::Writer> writer;
};

constexpr const char* kEightHangars =
    R"({"kind": "hangar", "x": 1100, "side": 2, "repeat": 8, "spacing": 100})";

TEST(Solo, EnemiesStayParkedUntilThePlayerIsOverTheirTerritoryAndReturnWithoutLimit) {
  Game game(plain(kEightHangars), {});
  Level level(game);
  level.play(100);
  EXPECT_TRUE(level.scene.seat(1).parked);
  level.scene.fly(kPlayer, {1020, 150});
  level.play(10);
  EXPECT_FALSE(level.scene.seat(1).parked);
  level.land();
  for (int death = 0; death < 8; ++death) {
    level.scene.fly(1, {2200, 36}, sim::kDown);
    level.play(14);
  }
  EXPECT_TRUE(level.scene.seat(1).parked);
  EXPECT_EQ(game.career().score(), 8 * 50);
}

TEST(Solo, AnEnemyWhoseIntruderHasLeftPatrolsWithoutLanding) {
  Game game(plain(kEightHangars), {});
  Level level(game);
  level.scene.fly(1, {1400, 150}, sim::kLeft);
  level.play(1500);
  EXPECT_FALSE(level.scene.seat(1).parked);
  EXPECT_EQ(level.scene.seat(1).deaths, 0);
  EXPECT_GT(level.scene.plane(1).x.whole(), 2000);
}

TEST(Solo, OwnLossesCostPointsAndOnlyTheFifthPlaneLosesTheGame) {
  for (const Mode mode : {Mode::Computer, Mode::Single}) {
    Game game(plain(kEightHangars + std::string(R"(, {"kind": "oil-tank", "x": 300, "side": 1})")),
              {.mode = mode});
    Level level(game);
    level.bomb(300);
    for (int plane = 0; plane < kPlanes; ++plane) {
      EXPECT_FALSE(level.scene.world().over());
      level.lose_a_plane();
    }
    EXPECT_TRUE(level.scene.world().over());
    EXPECT_FALSE(is_won(level.scene.world()));
    EXPECT_EQ(game.career().score(), -200 - kPlanes * 50);
  }
}

TEST(Solo, ThePlanesLeftEarnABonusAndTheNextLevelIsFasterWithAllRestored) {
  Game game(plain(R"({"kind": "hangar", "x": 1100, "side": 2})"), {});
  Level first(game);
  first.lose_a_plane();
  first.bomb(1100);
  ASSERT_TRUE(is_won(first.scene.world()));
  EXPECT_EQ(game.career().score(), -50 + 100 + 250);
  EXPECT_THAT(game.career().awards(), IsEmpty());

  game.next_level();
  Level second(game);
  EXPECT_EQ(second.scene.world().stage->speeds.min, 5);
  second.bomb(1100);
  EXPECT_EQ(game.career().score(), 300 + 100 + 375);
  EXPECT_THAT(game.career().awards(), ElementsAre(Award::Perfect));
  EXPECT_EQ(level_setup(frontier(), {}, 40).mission.game.level, 16);
}

TEST(Solo, BuildingsInAMissionsOwnGroupsMustFallToo) {
  Game game(
      plain(
          R"({"kind": "hangar", "x": 1100, "side": 2}, {"kind": "hangar", "x": 1300, "side": 2, "group": "own"})"),
      {});
  Level level(game);
  level.bomb(1100);
  EXPECT_FALSE(level.scene.world().over());
  level.bomb(1300);
  EXPECT_TRUE(is_won(level.scene.world()));
}

TEST(Solo, AwardsWaitForALandingAndAreLostWithThePlane) {
  for (const bool lands : {true, false}) {
    Game game(plain(kEightHangars), {.mode = Mode::Single});
    Level level(game);
    for (int x = 1100; x < 1800; x += 100) level.bomb(x);
    EXPECT_THAT(game.career().awards(), IsEmpty());
    if (!lands) level.lose_a_plane();
    level.land();
    EXPECT_EQ(game.career().medals(), lands ? 1 : 0);
  }
}

TEST(Solo, ValourGrowsWithTheDistanceFromHome) {
  Game game(plain(kEightHangars), {.mode = Mode::Single});
  Level level(game);
  // From 2,300 away each is worth 3 * 2 * (5 + 1), so the fifth passes 175.
  for (int x = 1100; x < 1600; x += 100) {
    EXPECT_THAT(game.career().awards(), testing::Not(testing::Contains(Award::Valour)));
    level.scene.fly(kPlayer, {2400, 150});
    level.bomb(x);
    level.land();
  }
  EXPECT_THAT(game.career().awards(), ElementsAre(Award::Valour));
}

TEST(Solo, FivePlanesShotDownInFlightMakeAnAceButParkedOnesDoNot) {
  for (const bool flying : {true, false}) {
    Game game(plain(kEightHangars), {});
    Level level(game);
    for (int kill = 0; kill < 5; ++kill) {
      if (flying) level.scene.fly(1, {2200, 150});
      level.play(25);
      const sim::World& world = level.scene.world();
      level.scene.put("bomb",
                      sim::pixel_of(world.centre_of(world.plane_of(1)) + world.plane_of(1).velocity()), {},
                      kPlayer);
      level.play(120);
    }
    ASSERT_EQ(level.scene.seat(1).deaths, 5);
    level.land();
    EXPECT_EQ(std::ranges::count(game.career().awards(), Award::Ace), flying ? 1 : 0);
  }
}

TEST(Solo, ANoviceHasNoEnemiesOrAnimalsNeverRunsOutAndNeverStalls) {
  Game game(frontier(), {.mode = Mode::Novice});
  Level level(game);
  EXPECT_EQ(level.scene.world().stage->seats(), 1);
  EXPECT_EQ(level.scene.count("ox") + level.scene.count("flock"), 0);
  level.scene.fly(kPlayer, {1300, 190}, sim::kUp);
  level.play(12, [&] {
    EXPECT_FALSE(sim::in_stall(level.scene.plane(kPlayer)));
    return sim::input::kGun;
  });
  EXPECT_EQ(level.scene.seat(kPlayer).rounds, sim::kFullRounds);
  EXPECT_GT(level.scene.seat(kPlayer).shots_fired, 0);
}

TEST(Solo, OnlyTheStandardGameIsRanked) {
  EXPECT_TRUE(Game(frontier(), {.seed = 9}).is_ranked(frontier()));
  EXPECT_FALSE(Game(frontier(), {.mode = Mode::Novice}).is_ranked(frontier()));
  sim::Mission changed = frontier();
  changed.game.level = 3;
  EXPECT_TRUE(Game(changed, {}).is_ranked(frontier()));
  changed.game.missiles = true;
  EXPECT_FALSE(Game(changed, {}).is_ranked(frontier()));
}

std::string recorded_level(Game& game, int ticks) {
  const auto sink = std::make_shared<recording::ByteSink>();
  Level level(game);
  level.writer.emplace(sink, level.scene.world(), Game::lineup(level.scene.world(), "ace"), game.label());
  level.let_an_ace_fly(ticks);
  level.writer->finish(level.scene.world());
  return sink->bytes();
}

Verdict verdict_on(const std::vector<std::string>& recordings) {
  std::vector<recording::Playback> levels;
  levels.reserve(recordings.size());
  for (const std::string& bytes : recordings) levels.emplace_back(recording::from_bytes(bytes));
  return verify(levels, frontier());
}

TEST(Solo, AnAceClearsTheFirstLevelAndItsRecordingsGiveTheSameScoreAndAwards) {
  Game game(frontier(), {});
  const std::string first = recorded_level(game, 20'000);
  ASSERT_GT(game.career().bonus(), 0);
  game.next_level();
  const std::string second = recorded_level(game, 300);
  const Verdict verdict = verdict_on({second, first});
  EXPECT_EQ(verdict.flaw + verdict.unranked, "");
  EXPECT_EQ(verdict.level, 1);
  EXPECT_EQ(verdict.career.score(), game.career().score());
  EXPECT_THAT(verdict.career.awards(), testing::ElementsAreArray(game.career().awards()));

  game.next_level();
  EXPECT_EQ(verdict_on({second, recorded_level(game, 10)}).flaw, "level 1: it was not won");
  EXPECT_THAT(verdict_on({first, first}).flaw, HasSubstr("in its place"));
  EXPECT_THAT(verdict_on({second.substr(0, second.size() - 9)}).flaw, HasSubstr("level 1"));
}

TEST(Solo, ARecordingWithOtherEnemiesOrRulesIsNoHighScore) {
  Game against_aces(frontier(), {.enemies = pilot::Skill::Ace});
  EXPECT_THAT(verdict_on({recorded_level(against_aces, 300)}).unranked, HasSubstr("enemies"));
  Game alone(frontier(), {.mode = Mode::Single});
  EXPECT_THAT(verdict_on({recorded_level(alone, 10)}).unranked, HasSubstr("standard"));
}

TEST(Solo, AnAceClearsTheFirstLevelOfSopwithsOwnMap) {
  const char* folder = std::getenv("SORTIE_SOP_DIR");
  if (folder == nullptr) GTEST_SKIP() << "SORTIE_SOP_DIR is not set";
  Game game(mission::load_layers({std::string(folder) + "/2.9/original.sop"}, mission::Reading::Solo).mission,
            {});
  Level level(game);
  std::vector<int> homes;
  for (const sim::Seat& seat : level.scene.world().seats) homes.push_back(seat.home_x);
  EXPECT_THAT(homes, testing::UnorderedElementsAre(1270, 588, 1720, 2456));
  EXPECT_THAT(level.scene.world().holdings, ElementsAre(0, 3, 17));
  level.let_an_ace_fly(20'000);
  EXPECT_TRUE(is_won(level.scene.world()));
}

}  // namespace
}  // namespace sortie::solo
