// Bots against objectives. scripts/check_games.py plays the built-in games a hundred times each.
#include <string>

#include <gmock/gmock.h>

#include "mission/parse.h"
#include "pilot/pilot.h"
#include "sim/step.h"

namespace sortie::pilot {
namespace {

// The skills are dealt to the seats in turn.
sim::World played(const sim::Mission& mission, int seats, const std::vector<Skill>& skills,
                  std::uint64_t seed = 1, sim::Tick ticks = 6000) {
  sim::World world =
      sim::make_world(sim::make_stage(sim::make_setup(mission, sim::Ruleset::Fair, seats, seed)));
  sim::Scratch scratch;
  sim::Events events;
  std::vector<sim::Input> inputs(seats);
  while (!world.over() && world.tick < ticks) {
    for (int seat = 0; seat < seats; ++seat) inputs[seat] = fly(world, seat, skills[seat % skills.size()]);
    sim::step(world, inputs, {}, scratch, events);
  }
  return world;
}

sim::Mission on_a_plain(const std::string& members) {
  const std::string plain = R"({"version": 1, "ground": [[1199, 40]], "runways": [{"x": 60}], )";
  return mission::load_texts({{"t.json", plain + members + "}"}}).mission;
}

bool lone_bot_wins(const std::string& members) {
  const sim::World world = played(on_a_plain(members), 1, {Skill::Veteran}, 1, 2500);
  return world.ending == sim::Ending::Objective && world.winners.contains(0);
}

TEST(Games, VeteransMostlyBeatNovicesByTheObjective) {
  for (const char* name : {"flags", "hill", "convoy", "race"}) {
    const sim::Mission mission = mission::load_builtin(name).mission;
    int wins = 0;
    for (int seed = 1; seed <= 6; ++seed) {
      const sim::World world = played(mission, 2, {Skill::Novice, Skill::Veteran}, seed);
      wins += world.ending == sim::Ending::Objective && world.winners.contains(1) ? 1 : 0;
    }
    EXPECT_GE(wins, 4) << name;
  }
}

TEST(Games, VeteransHoldOutLongerThanNovices) {
  const sim::Mission mission = mission::load_builtin("siege").mission;
  const sim::World novices = played(mission, 2, {Skill::Novice});
  EXPECT_EQ(novices.ending, sim::Ending::Defeat);
  EXPECT_GT(played(mission, 2, {Skill::Veteran}).tick, novices.tick);
}

TEST(Games, BotsDependOnNothingThatASnapshotLeavesOut) {
  for (const char* name : {"flags", "hill", "convoy", "race", "siege"}) {
    for (const sim::Tick ticks : {90, 160, 230}) {
      const sim::World world = played(mission::load_builtin(name).mission, 4, {Skill::Ace}, 1, ticks);
      const sim::World restored = sim::restore(world.stage, world.state());
      for (int seat = 0; seat < 4; ++seat) EXPECT_EQ(fly(restored, seat), fly(world, seat)) << name;
    }
  }
}

TEST(UsersGames, ABotCollectsWhatCountsTowardsAWin) {
  EXPECT_TRUE(lone_bot_wins(R"(
    "kinds": {"coin": {"sprite": "mine", "pickup": "collect", "floats": true, "solid": false, "shootable": false}},
    "things": [{"kind": "coin", "x": 400, "lift": 60, "repeat": 3, "spacing": 250}],
    "counters": [{"name": "coins"}],
    "triggers": [{"on": "collect", "kind": "coin", "then": [{"do": "count", "counter": "coins"}]},
                 {"on": "count", "counter": "coins", "value": 3, "then": [{"do": "win"}]}])"));
}

TEST(UsersGames, ABotDestroysAGroupThatIsWorthNoPointsEvenWithNoBombs) {
  for (const std::string bombs : {"5", "0"}) {
    EXPECT_TRUE(lone_bot_wins(R"("sides": [{"side": 1, "bombs": )" + bombs + R"(}],
      "things": [{"kind": "tent", "x": 600, "repeat": 2, "spacing": 200, "group": "camp"}],
      "triggers": [{"on": "clear", "group": "camp", "then": [{"do": "win"}]}])"))
        << bombs << " bombs";
  }
}

TEST(UsersGames, ABotPassesOverTheNearerZoneThatWouldLoseTheGame) {
  EXPECT_TRUE(lone_bot_wins(R"(
    "zones": [{"name": "trap", "left": 400, "right": 440, "bottom": 60, "top": 90},
              {"name": "goal", "left": 900, "right": 940, "bottom": 60, "top": 90}],
    "triggers": [{"on": "enter", "zone": "trap", "then": [{"do": "lose"}]},
                 {"on": "enter", "zone": "goal", "then": [{"do": "win"}]}])"));
}

TEST(UsersGames, ABotWithNoGunStillRaces) {
  EXPECT_TRUE(lone_bot_wins(R"("sides": [{"side": 1, "rounds": 0}],
    "zones": [{"name": "goal", "left": 900, "right": 940}],
    "triggers": [{"on": "enter", "zone": "goal", "then": [{"do": "win"}]}])"));
}

TEST(Strafing, AnAceShootsAWalkerDeadAtAnyPace) {
  for (const std::string speed : {"1", "2", "3"}) {
    const sim::World world = played(on_a_plain(R"("game": {"score_limit": 150},
      "kinds": {"walker": {"speed": )" + speed +
                                               R"(}},
      "things": [{"kind": "walker", "x": 600, "side": 2, "alert": true}])"),
                                    1, {Skill::Ace}, 1, 1000);
    EXPECT_EQ(world.ending, sim::Ending::Score) << "speed " << speed;
    EXPECT_GT(world.seats[0].shots_hit, 0) << "speed " << speed;
  }
}

}  // namespace
}  // namespace sortie::pilot
