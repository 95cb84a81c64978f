#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "flight.h"
#include "mission/draft.h"
#include "mission/limits.h"
#include "samples.h"

namespace sortie::mission {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

sim::Mission from_sop(const std::string& objects, const std::string& rest = "") {
  return load_texts({sop_level(objects, rest)}).mission;
}

TEST(Sop, ALevelIsPlayedInTeamsForTheTargets) {
  const sim::Mission mission = from_sop("ground { _: +007 _: \"8\" }");
  EXPECT_EQ(mission.name, "t");
  EXPECT_EQ(mission.game, (sim::Game{.mode = sim::Mode::Teams, .goal = sim::Goal::Targets}));
  ASSERT_EQ(mission.ground.size(), 102U);
  EXPECT_EQ(mission.ground[100], 7);
  EXPECT_EQ(mission.ground[101], 8);
}

TEST(Sop, ObjectsKeepFileOrderAndOnlyTheFieldsThatTheirTypeUses) {
  const std::string rest = " faction: PLAYER4 transform: 6 territory_l: 5 territory_r: 2000000000 } ";
  const sim::Mission mission = from_sop("object { type: OX x: 80" + rest + "object { type: FLOCK x: 70" +
                                        rest + "object { type: BALLOON orient: 1 x: 60" + rest +
                                        "object { type: TARGET orient: 2 x: 50" + rest);
  constexpr auto kMirror = sim::Transform::Mirror;
  EXPECT_THAT(
      mission.things,
      ElementsAre(sim::Placement{.kind = "ox", .x = 80, .transform = kMirror},
                  sim::Placement{.kind = "flock", .x = 70, .territory_left = 5, .territory_right = 1'000'000},
                  sim::Placement{.kind = "blimp", .x = 60, .side = 2, .transform = kMirror},
                  sim::Placement{.kind = "oil-tank", .x = 50, .side = 2, .transform = kMirror}));
}

TEST(Sop, TheSoloGameGivesPlayerThreeToTheEnemyAndFliesNoLaterFaction) {
  const MissionText file = sop_level(R"(
      object { type: PLANE x: 10 faction: PLAYER3 } object { type: PLANE x: 20 faction: PLAYER6 }
      object { type: PLANE x: 30 faction: PLAYER2 } object { type: PLANE x: 40 faction: PLAYER1 }
      object { type: TARGET x: 60 faction: PLAYER3 } object { type: TARGET x: 80 faction: PLAYER5 })");
  const sim::Mission mission = load_texts({file}, Reading::Solo).mission;
  using sim::Runway;
  EXPECT_THAT(mission.runways, ElementsAre(Runway{.x = 0}, Runway{.x = 10, .side = 2},
                                           Runway{.x = 30, .side = 2}, Runway{.x = 40, .side = 2}));
  EXPECT_EQ(mission.things[0].side, 2);
  EXPECT_EQ(mission.things[1].side, 1);
}

TEST(Sop, APowerUpRefillsItsStoreOnceAndHarmsNoPlane) {
  const auto after_touching = [](int orient) {
    Flight flight(from_sop("object { type: POWERUP x: 40 orient: " + std::to_string(orient) + " }"), 1);
    sim::Seat& seat = flight.world.seats[0];
    flight.hold(2, sim::input::kThrottleUp);
    seat.rounds = seat.bombs = 1;
    seat.fuel = 1000;
    flight.hold(12, 0);
    EXPECT_EQ(flight.count(sim::EventType::Collect), 1);
    EXPECT_EQ(seat.deaths, 0);
    return std::array{seat.rounds, seat.bombs, (seat.fuel + 100) / 500 * 500};
  };
  EXPECT_THAT(after_touching(0), ElementsAre(101, 1, 1000));
  EXPECT_THAT(after_touching(1), ElementsAre(1, 3, 1000));
  EXPECT_THAT(after_touching(2), ElementsAre(1, 1, 5500));
  EXPECT_THAT(after_touching(3), ElementsAre(200, 1, 1000));
  EXPECT_THAT(after_touching(4), ElementsAre(1, 5, 1000));
  EXPECT_THAT(after_touching(5), ElementsAre(1, 1, 9000));
}

TEST(Sop, OnlyAFileWithPowerUpsNeedsTheSecondRulesAndItMayDrawThem) {
  const std::string extras = R"(symbols { swpowerupsym { 2: "* * \n" } } title { text { text: "Hello" } })";
  const MissionText file = sop_level("object { type: POWERUP x: 40 }", extras);
  EXPECT_THAT(warnings_of({file}), testing::IsEmpty());
  const sim::Mission mission = load_texts({file}).mission;
  EXPECT_THAT(find_named(mission.sprites, "power-up")->frames[2].rows, ElementsAre("**"));
  EXPECT_TRUE(survives_round_trip(mission));
  EXPECT_EQ(sim::make_setup(mission, sim::Ruleset::Fair, 1, 0).rules_version, 2U);
  EXPECT_EQ(sim::make_setup(from_sop("", extras), sim::Ruleset::Fair, 1, 0).rules_version, 1U);
}

TEST(Sop, ASyntaxErrorAfterPowerUpsNamesItsOwnFile) {
  for (const MissionText& file : {sop_level("object { type: POWERUP x: 40 }", " }"),
                                  sop_level("", R"(symbols { swpowerupsym { 0: "*" } } })")}) {
    EXPECT_EQ(refusal_of(file), "t.sop:1: this '}' closes no block");
  }
}

TEST(Draft, AFilesNameStaysWhereItIsWhileOthersAreLaidIn) {
  Draft draft({});
  draft.begin_file("t.sop");
  const std::string_view held = draft.file();
  for (int file = 0; file < 100; ++file) draft.begin_file("other.json");
  EXPECT_EQ(held, "t.sop");
}

TEST(Sop, EachTargetTypeHasItsFramesFireAndPoints) {
  constexpr std::array kFirePeriods = {2, 2, 2, 2, 5, 5, 0, 0, 2, 2, 2, 5, 5, 0, 0, 0, 0, 0, 0, 0};
  for (int type = 0; type < 20; ++type) {
    const sim::Mission mission =
        from_sop("object { type: TARGET x: 50 orient: " + std::to_string(type) + "}");
    const sim::Kind& kind = *find_named(mission.kinds, mission.things.at(0).kind);
    const bool is_volatile = type == 2 || type == 5 || type == 12 || type == 17;
    EXPECT_EQ(kind.frame, type);
    EXPECT_EQ(kind.wreck_frame, type);
    EXPECT_EQ(kind.fire_period, kFirePeriods.at(type)) << type;
    EXPECT_EQ(kind.points, type == 2 ? 200 : 100) << type;
    EXPECT_THAT(kind.explosions, ElementsAre(is_volatile ? "fuel-debris" : "building-debris")) << type;
  }
}

TEST(Sop, OldAndNewWordsInAnyCaseMeanTheSameAndTheLastFieldWins) {
  EXPECT_EQ(from_sop("OBJECT { Type: target X: 1 x: 50 faction: PLAYER2 Owner: player3 transform: 5 }"),
            from_sop("object { type: TARGET x: 50 faction: PLAYER1 transform: FLIP_ROTATE90 }"));
}

TEST(Sop, TheTwoPilotsRunwaysComeFirstAndSparePlanesJoinTheNearer) {
  const sim::Mission mission = from_sop(
      "object { type: PLANE x: 10 faction: PLAYER6 } object { type: PLANE x: 20 } "
      "object { type: PLANE x: 70 faction: PLAYER2 orient: 3 } object { type: PLANE x: 60 faction: PLAYER7 } "
      "object { type: PLANE x: 50 faction: PLAYER3 }");
  EXPECT_THAT(mission.runways,
              ElementsAre(sim::Runway{.x = 0, .side = 1}, sim::Runway{.x = 70, .faces_left = true, .side = 2},
                          sim::Runway{.x = 10, .side = 1}, sim::Runway{.x = 20, .side = 2},
                          sim::Runway{.x = 60, .side = 2}, sim::Runway{.x = 50, .side = 1}));
}

TEST(Sop, APictureTakesEveryOtherByteAndSetsItsOwnSize) {
  const sim::Mission mission =
      from_sop("", R"(symbols { swbrdsym { 1: "*" } swbrdsym { 1: "*#-x#  \n\n" & " *#" } })");
  const sim::Sprite& bird = *find_named(mission.sprites, "bird");
  EXPECT_THAT(bird.frames.at(1).rows, ElementsAre("*-#.", "....", ".#.."));
  EXPECT_EQ(bird.frames.at(0), find_named(standard_definitions().sprites, "bird")->frames.at(0));
}

TEST(Sop, AFileWithNoLevelPlaysOurMap) {
  const sim::Mission mission = load_texts({{"empty.sop", ""}}).mission;
  EXPECT_EQ(mission.ground, load("dogfight").mission.ground);
  EXPECT_EQ(mission.things, load("dogfight").mission.things);
}

TEST(Sop, AnEmptyFileIsValidButWorthAWarning) {
  EXPECT_THAT(warnings_of({{"t.sop", "// level"}}), ElementsAre("t.sop: there is nothing in this file"));
}

TEST(Sop, WhatIsUnknownIsSkippedWithAWarning) {
  const MissionText file =
      sop_level("\nobject { type: OX x: 50 orent: 1 }\nground { top: 1 }\nobject { type: BIRD }",
                "\nauthor { a { b: c } }\nsymbols { swox { 0: \"*\" } swoxsym { note: x } }"
                "sounds { title_tune: \"\xE9\" } symbols { swmedalsym { 2: \"*\" } }");
  EXPECT_THAT(warnings_of({file}),
              ElementsAre(R"(t.sop:2: skipped the unknown field "orent" (did you mean "orient"?))",
                          HasSubstr(":3: skipped the unknown field \"top\""),
                          "t.sop:4: an object of type BIRD places nothing",
                          HasSubstr(":5: skipped the unknown block \"author\""),
                          HasSubstr(":6: skipped the unknown block \"swox\""),
                          HasSubstr(":6: skipped the unknown field \"note\"")));
  EXPECT_EQ(load_texts({file}).mission, from_sop("object { type: OX x: 50 }"));
}

TEST(Sop, WarningsAreCutOffAtTheLimit) {
  std::string text;
  for (int count = 0; count < 1000; ++count) text += "a: b\n";
  const std::vector<std::string> warnings = warnings_of({{"t.sop", text}});
  EXPECT_EQ(warnings.size(), kMaxWarnings + 1);
  EXPECT_THAT(warnings.back(), HasSubstr("further warnings are left out"));
}

TEST(Sop, EachMistakeIsNamedWithItsLine) {
  std::string many_planes;
  for (int count = 0; count < 16; ++count) many_planes += "\nobject { type: PLANE }";
  std::string tall = "\nsymbols { swtrgsym { 0: \"";
  for (int row = 0; row < 200; ++row) tall += "*\\n";
  std::string wide = "ground {";
  for (int column = 100; column <= sim::kMaxWidth; ++column) wide += " _:1";

  const std::pair<MissionText, const char*> mistakes[] = {
      {sop_level("\nobject { type: TRAGET }"), R"(t.sop:2: unknown type "TRAGET" (did you mean "TARGET"?))"},
      {sop_level("\nobject { owner: 1 }"), "t.sop:2: unknown owner \"1\""},
      {sop_level("\nobject { x: 1.5 }"), R"(t.sop:2: "x" must be a whole number)"},
      {sop_level("object { x: 2147483648 }"), "fits in 32 bits"},
      {sop_level("object { x: +-1 }"), "whole number"},
      {sop_level("object { transform: 8 }"), "from 0 to 7, not 8"},
      {sop_level("object { x { } }"), "must have a value"},
      {sop_level("object: 1"), "object must be a block"},
      {sop_level("object { type: TARGET\norient: 20 }"),
       "t.sop:2: the orient of a TARGET is its type, from 0 to 19"},
      {sop_level("object { type: BALLOON orient: -1 }"), "from 0 to 1, not -1"},
      {sop_level("object { type: TARGET\nx: 85 }"), "t.sop:2: the hangar at 85: it needs columns 85 to 100"},
      {sop_level("object { type: OX x: 100 }"), "the ox at 100"},
      {sop_level("object { type: PLANE\n\nx: 80 }"), "t.sop:3: the runway at 80: it needs columns 80 to 100"},
      {sop_level("object { type: TARGET x: 84 }",
                 R"(symbols { swtrgsym { 0: "* * * * * * * * * * * * * * * * *" } })"),
       "needs columns 84 to 100"},
      {sop_level("object { type: TARGET x: 50 }", tall + "\" } }"), "lower than the sky"},
      {sop_level("\nground { _: -1 }"), "t.sop:2: a height must be from 0"},
      {sop_level(wide + "}"), "wider than 32767"},
      {sop_level(many_planes), "t.sop:17: more than 16 planes"},
      {sop_level("", "\nlevel { }"), "t.sop:2: a file holds one level, and there is one on line 1"},
      {{"t.sop", "\nlevel { }"}, "t.sop:2: the level has no ground"},
      {{"t.sop", "level { ground { _: 1 } }"}, "no PLANE of faction PLAYER1"},
      {{"t.sop", "symbols { swoxsym {\n2: \"*\" } }"}, "t.sop:2: swoxsym has frames 0 to 1, and no frame 2"},
      {{"t.sop", R"(symbols { swoxsym { 0: "\n" } })"}, "no columns"},
      {{"t.sop", "other { a: }"}, "expected a value"},
  };
  for (const auto& [file, message] : mistakes) EXPECT_THAT(refusal_of(file), HasSubstr(message));
}

}  // namespace
}  // namespace sortie::mission
