#include "codec/progress.h"

#include <gmock/gmock.h>

#include "codec/teams.h"
#include "mission/parse.h"
#include "support/test_world.h"

namespace sortie::codec {
namespace {

support::TestWorld game_of(std::string_view name) {
  return support::TestWorld(sim::make_world(
      sim::make_stage(sim::make_setup(mission::load_builtin(name).mission, sim::Ruleset::Fair, 2, 1))));
}

std::string line_for(support::TestWorld& scene, int seat) {
  std::string line;
  for (const Phrase& phrase : progress_line(scene.world(), seat))
    line += (phrase.seat == sim::kNone ? "" : "seat " + std::to_string(phrase.seat)) + phrase.text;
  return line;
}

TEST(Progress, SaysWhoCarriesWhatAndLightsTheZoneThatWaitsForIt) {
  support::TestWorld scene = game_of("flags");
  EXPECT_EQ(goal_text(*scene.world().stage), "First to 3 captures, or most points after 10:00");
  EXPECT_THAT(live_zones(scene.world(), 1), testing::IsEmpty());
  const sim::State before = scene.world().state();
  scene.run();
  EXPECT_FALSE(progress_changed(before, scene.world()));

  scene.fly(1, {450, 104}, sim::kLeft);
  scene.run();
  EXPECT_TRUE(progress_changed(before, scene.world()));
  EXPECT_EQ(line_for(scene, 0), "captures ●0 ▲0 of 3 · seat 1 has the banner");
  EXPECT_EQ(line_for(scene, 1), "captures ●0 ▲0 of 3 · you have the banner");
  EXPECT_THAT(live_zones(scene.world(), 0), testing::IsEmpty());
  EXPECT_THAT(live_zones(scene.world(), 1), testing::ElementsAre(1));
}

TEST(Progress, GivesAHeldZoneItsHoldersColour) {
  support::TestWorld scene = game_of("hill");
  scene.fly(1, {900, 130});
  scene.run(12);
  EXPECT_EQ(line_for(scene, 0), "seconds ●0 ▲1 of 60 · Red holds the hill");
  EXPECT_EQ(side_of_zone(scene.world(), 0), 2);
}

TEST(Progress, LightsEachRacersNextGateAndLeavesOutHiddenCounters) {
  support::TestWorld scene = game_of("race");
  scene.fly(0, {620, 150});
  scene.run();
  EXPECT_THAT(live_zones(scene.world(), 0), testing::ElementsAre(1));
  EXPECT_THAT(live_zones(scene.world(), 1), testing::ElementsAre(0));
  EXPECT_EQ(line_for(scene, 0), "laps 0 of 3");
}

TEST(Progress, IsSilentForAMissionWithNoObjectives) {
  support::TestWorld scene = game_of("dogfight");
  EXPECT_EQ(line_for(scene, 0), "");
  EXPECT_FALSE(progress_changed({}, scene.world()));
}

}  // namespace
}  // namespace sortie::codec
