#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "samples.h"
#include "sim/mission/validate.h"

namespace sortie::mission {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// A map 200 columns wide, all on one line.
std::string on_flat_map(const std::string& members) {
  return R"("ground": [[199, 30]], "runways": [{"x": 0}], )" + members;
}

TEST(JsonMission, GroundIsHeightsAndPointsJoinedByLinesOrCurves) {
  const sim::Mission mission =
      from_json(R"("ground": [[1, 10], 20, [6, 0], [10, 32, "curve"], [30, 32]], "runways": [{"x": 0}])");
  ASSERT_EQ(mission.ground.size(), 31U);
  EXPECT_THAT(std::vector(mission.ground.begin(), mission.ground.begin() + 12),
              ElementsAre(10, 10, 20, 15, 10, 5, 0, 5, 16, 27, 32, 32));
}

TEST(JsonMission, RepeatPlacesEvenlySpacedCopies) {
  const sim::Mission mission = from_json(on_flat_map(R"(
      "things": [{"kind": "barrel", "x": 100, "repeat": 3, "spacing": -20}],
      "walls": [{"x1": 10, "y1": 0, "x2": 20, "y2": 5, "repeat": 2, "spacing": 50}])"));
  EXPECT_THAT(mission.things, ElementsAre(sim::Placement{.kind = "barrel", .x = 100},
                                          sim::Placement{.kind = "barrel", .x = 80},
                                          sim::Placement{.kind = "barrel", .x = 60}));
  EXPECT_THAT(mission.walls, ElementsAre(sim::Wall{10, 0, 20, 5}, sim::Wall{60, 0, 70, 5}));
}

TEST(JsonMission, MirrorAddsTheRightHalfForTheFacingSide) {
  const sim::Mission mission = from_json(R"("mirror": true, "ground": [5, [99, 30]],
      "runways": [{"x": 10, "side": 3, "territory_left": 0, "territory_right": 50}],
      "things": [{"kind": "barrel", "x": 40, "transform": "rotate90"}, {"kind": "ox", "x": 92, "mirror": false}],
      "walls": [{"x1": 10, "y1": 0, "x2": 20, "y2": 5}], "pools": [{"left": 0, "right": 9, "surface": "mud"}])");
  EXPECT_EQ(mission.ground.size(), 200U);
  EXPECT_TRUE(std::equal(mission.ground.begin(), mission.ground.end(), mission.ground.rbegin()));
  EXPECT_EQ(mission.runways.at(1), (sim::Runway{174, true, 4, 149, 199}));
  ASSERT_EQ(mission.things.size(), 3U);
  EXPECT_EQ(
      mission.things[1],
      (sim::Placement{.kind = "barrel", .x = 200 - 12 - 40, .transform = sim::Transform::MirrorRotate90}));
  EXPECT_EQ(mission.walls.at(1), (sim::Wall{190, 0, 180, 5}));
  EXPECT_EQ(mission.pools.at(1), (sim::Pool{190, 199, sim::Surface::Mud}));
}

TEST(JsonMission, EachRepeatedCopyHasItsOwnMirrorImage) {
  const sim::Mission mission = from_json(
      on_flat_map(R"("pools": [{"left": 10, "right": 14, "repeat": 2, "spacing": 30, "mirror": true}])"));
  EXPECT_THAT(mission.pools,
              ElementsAre(sim::Pool{10, 14}, sim::Pool{185, 189}, sim::Pool{40, 44}, sim::Pool{155, 159}));
}

TEST(JsonMission, AKnownNameChangesOnlyTheFieldsGiven) {
  const sim::Mission mission =
      from_json(R"("kinds": {"walker": {"speed": 2.25}}, "explosions": {"blast": {"blast": {"power": 9}}})");
  sim::Mission expected = standard_definitions();
  find_named(expected.kinds, "walker")->speed = sim::Fixed::ratio(9, 4);
  find_named(expected.explosions, "blast")->blast.power = 9;
  EXPECT_EQ(mission.kinds, expected.kinds);
  EXPECT_EQ(mission.explosions, expected.explosions);
}

TEST(JsonMission, LikeCopiesAKindWhereverThatIsInTheFile) {
  const sim::Mission mission = from_json(
      R"("kinds": {"a": {"like": "b", "mass": 1}, "b": {"like": "barrel", "points": 2}, "barrel": {"health": 3}})");
  sim::Kind expected = *find_named(standard_definitions().kinds, "barrel");
  expected.name = "a";
  expected.mass = 1;
  expected.points = 2;
  expected.health = 3;
  EXPECT_EQ(*find_named(mission.kinds, "a"), expected);
}

TEST(JsonMission, TheOptionsGivenChooseAnExplosionsStyle) {
  const sim::Mission mission = from_json(R"("explosions": {"x": {"cascade": {"rules": {"A": "F+b"}}}})");
  const sim::ExplosionType& explosion = *find_named(mission.explosions, "x");
  EXPECT_EQ(explosion.style, sim::Style::Cascade);
  EXPECT_THAT(explosion.cascade.rules, ElementsAre(sim::Rewrite{"A", "F+b"}));
}

TEST(JsonMission, ASpriteIsGivenWholeOrByFrame) {
  const sim::Mission mission = from_json(R"("sprites": {"dot": [["* #", "-"]], "ox": {"1": ["#"]}})");
  EXPECT_THAT(find_named(mission.sprites, "dot")->frames, ElementsAre(sim::Frame{{"*.#", "-.."}}));
  EXPECT_THAT(find_named(mission.sprites, "ox")->frames,
              ElementsAre(find_named(standard_definitions().sprites, "ox")->frames[0], sim::Frame{{"#"}}));
}

TEST(JsonMission, LetterCaseInKeysWordsAndNamesMakesNoDifference) {
  EXPECT_EQ(from_json(R"("GAME": {"Mode": "TEAMS"}, "Switches": {"Live_Links": true},
                         "Kinds": {"Keg": {"LIKE": "Barrel", "Explosions": ["FIREBALL"], "Drops": "KEG"}},
                         "Things": [{"Kind": "KEG", "X": 600}])"),
            from_json(R"("game": {"mode": "teams"}, "switches": {"live_links": true},
                         "kinds": {"keg": {"like": "barrel", "explosions": ["fireball"], "drops": "keg"}},
                         "things": [{"kind": "keg", "x": 600}])"));
}

TEST(JsonMission, BaseStartsFromABuiltInMission) {
  sim::Mission expected = load("depot").mission;
  expected.game.level = 3;
  EXPECT_EQ(from_json(R"("game": {"level": 3}, "base": "depot")"), expected);
}

TEST(JsonMission, WhatCanHardlyBeMeantIsAWarning) {
  const std::pair<const char*, const char*> suspicious[] = {
      {"\"explosions\": {\"x\": {\"blast\": {},\n\"burst\": {}}}",
       ":2: \"x\" is a blast, so its burst options"},
      {"\"things\": [\n{\"kind\": \"barrel\", \"x\": 15}]",
       ":2: the barrel at 15: it stands where a plane is parked"},
      {"\"pools\": [\n{\"left\": 9, \"right\": 8}]", ":2: this pool is empty"},
      {R"("walls": [{"x1": 300, "y1": 0, "x2": 300, "y2": 9}])", "beyond the map"},
      {R"("sky": 600)", "raise it with the sky"},
      {R"("sprites": {"plane": {"0": ["","","","","","","","","","","","","","*"]}})", "planes will crash"},
  };
  for (const auto& [members, message] : suspicious)
    EXPECT_THAT(warnings_of({json_file(on_flat_map(members))}), ElementsAre(HasSubstr(message)));
}

TEST(JsonMission, EachMistakeIsNamedWithItsLine) {
  // Each ~ is a line break.
  const std::pair<std::string, const char*> mistakes[] = {
      {R"(~"thngs": [])", R"(t.json:2: unknown key "thngs" (did you mean "things"?))"},
      {R"("things": [{"x": 600,~"kind": "barel"}])",
       R"(t.json:2: unknown kind "barel" (did you mean "barrel"?))"},
      {R"("things": [~{"kind": "ox"}])", R"(t.json:2: the key "x" is missing)"},
      {R"("things": [{"kind": "bomb", "x": 1}])", "is of category bomb"},
      {R"("things": [~{"kind": "ox", "x": 3000, "repeat": 9, "spacing": 100}])", "t.json:2: the ox at 3200"},
      {R"("things": [{"kind": "ox", "x": 1, "repeat": 2}])", "needs \"spacing\""},
      {R"("things": [{"kind": "ox", "x": 1, "repeat": 9999, "spacing": 9999}])", "do not fit on any map"},
      {R"("things": {})", R"("things" must be a list in [ ], not an object)"},
      {R"("game": {~"level": 17})", R"(t.json:2: "level" must be a whole number from 0 to 16, not 17)"},
      {R"("game": {"level": 1.5})", "not 1.5"},
      {R"("game": {"level": "1"})", "not the string \"1\""},
      {R"("game": {"wounded": 1})", "must be true or false, not 1"},
      {R"("game": {"mode": "team"})", R"(unknown mode "team" (did you mean "teams"?))"},
      {R"("game": {"goal": "win"})", "(known: score, targets, survival)"},
      {R"("switches": {"live_link": true})", R"(unknown switch "live_link" (did you mean "live_links"?))"},
      {R"("kinds": {"walker": {"speed": 30.5}})", "a number from 0 to 30, not 30.5"},
      {R"("kinds": {"a": {"like": "walkr"}})", R"(did you mean "walker")"},
      {R"("kinds": {"a": {"like": "b"}, "b": {"like": "a"}})", "is like itself"},
      {R"("kinds": {"bomb": {"explosions": ["blast",~"frieball"]}})",
       R"(t.json:2: unknown explosion "frieball")"},
      {R"("kinds": {"rocket": {~"speed": 0}})", R"(t.json:2: "speed" of the kind "rocket": a rocket needs)"},
      {R"("kinds": {~"new": {}})", R"(t.json:2: "sprite" of the kind "new")"},
      {R"("sprites": {~"plane": [["*"]]})",
       R"(t.json:2: "sprite" of the kind "plane": this kind needs 4 frames)"},
      {R"("sprites": {"a": [["*",~"*o"]]})", R"(t.json:2: the row "*o" must be made of)"},
      {R"("sprites": {"a": ["*"]})", "each a list of rows"},
      {R"("sprites": {"ox": {"2": ["*"]}})", "has 2 frames"},
      {R"("explosions": {"x": {"cascade": {~"blast": "burst"}}})",
       R"(t.json:2: "blast" of the explosion "x")"},
      {R"("ground": [[50, 1],~[50, 2]])", "t.json:2: the ground already reaches column 50"},
      {R"("ground": [[50]])", "not a list of 1"},
      {R"("mirror": true, "ground": [[16383, 1]])", "wider than 32767"},
      {R"(~"ground": [[50, 1]])", "t.json:2: a mission needs at least one runway"},
      {R"("base": "depot.json")", "unknown built-in mission"},
  };
  for (auto [members, message] : mistakes) {
    std::ranges::replace(members, '~', '\n');
    EXPECT_THAT(refusal_of(json_file(members)), HasSubstr(message));
  }
}

TEST(JsonMission, TheVersionIsRequiredAndCheckedFirst) {
  EXPECT_THAT(refusal_of({"t.json", "{}"}), HasSubstr(R"(the key "version" is missing)"));
  EXPECT_THAT(refusal_of({"t.json", R"({"clouds": 3, "version": 2})"}), HasSubstr(R"("version" must be 1)"));
  EXPECT_THAT(refusal_of({"t.json", "[]"}), HasSubstr("a mission must be an object"));
}

TEST(JsonMission, AShortTextCannotAskForAHugeMission) {
  EXPECT_THAT(refusal_of(json_file(
                  R"("walls": [{"x1": 1, "y1": 1, "x2": 1, "y2": 2, "repeat": 9999, "spacing": 0}])")),
              HasSubstr("more than 1024 walls"));
  std::string frame = "[\"" + std::string(sim::kMaxFrameSide, '*') + "\"";
  for (int row = 1; row < sim::kMaxFrameSide; ++row) frame += ",\"\"";
  std::string frames = frame + "]";
  for (int count = 0; count < 8; ++count) frames += "," + frame + "]";
  EXPECT_THAT(refusal_of(json_file(R"("sprites": {"a": [)" + frames + "]}")), HasSubstr("pixels in all"));
  EXPECT_THAT(refusal_of(json_file(R"("description": ")" + std::string(5000, 'a') + "\"")),
              HasSubstr("4096 bytes"));
}

TEST(JsonMission, OptionsThatAreNotUsedKeepToTheirLimitsTooSinceLikeCopiesThem) {
  const auto with_rules = [](const std::string& rules) {
    return refusal_of(
        json_file(R"("explosions": {"x": {"style": "blast", "cascade": {"rules": {)" + rules + "}}}}"));
  };
  const auto rule = [](char symbol, std::size_t length) {
    return fmt::format(R"("{}": "{}")", symbol, std::string(length, 'F'));
  };
  std::string most = rule('#', sim::kMaxRewriteLength);
  for (int count = 1; count < sim::kMaxRewrites; ++count) most += "," + rule('#' + count, 1);
  EXPECT_EQ(with_rules(most), "accepted");
  EXPECT_THAT(with_rules(most + "," + rule('~', 1)), HasSubstr(R"("rules" has more than 32 items)"));
  EXPECT_THAT(with_rules(rule('A', sim::kMaxRewriteLength + 1)), HasSubstr("at most 256 bytes"));
}

TEST(JsonMission, TooManyKeysOrPicturesAreRefusedAtTheFirstThatIsOver) {
  std::string keys;
  std::string frames;
  for (int line = 1; line < 5000; ++line) {
    keys += fmt::format("\"{}\": 0,\n", line);
    frames += "[\"*\"],\n";
  }
  EXPECT_EQ(refusal_of(json_file(R"("kinds": {)" + keys)), "t.json:4097: more than 4096 keys in one object");
  EXPECT_EQ(refusal_of(json_file(R"("sprites": {"a": [)" + frames + "[]]}")),
            "t.json:4097: more than 4096 pictures");
}

TEST(JsonMission, AThingIsOnARunwayOnlyIfItSharesAColumnWithThePlane) {
  const auto warned = [](int x) {
    return !warnings_of({json_file(fmt::format(
                            R"("ground": [[199, 30]], "runways": [{{"x": 150}}, {{"x": 50}}],
                               "things": [{{"kind": "ox", "x": {}}}])",
                            x))})
                .empty();
  };
  EXPECT_THAT((std::array{warned(34), warned(35), warned(65), warned(66)}),
              ElementsAre(false, true, true, false));
}

}  // namespace
}  // namespace sortie::mission
