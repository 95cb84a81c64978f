#include "scene/scene_file.h"

#include <gmock/gmock.h>

#include "codec/difference.h"
#include "disk/whole_file.h"
#include "scene/keys.h"
#include "sim/world/hash.h"
#include "support/fuzzing.h"
#include "support/temporary_folder.h"

namespace sortie::scene {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// The keys go on the second line.
SceneFile scene_of(const std::string& keys, const Overrides& overrides = {}) {
  return parse({"s.json", "{\"version\": 1,\n" + keys + "}"}, overrides);
}

std::string refusal_of(const std::string& keys) {
  try {
    scene_of(keys);
  } catch (const mission::LoadError& error) {
    return error.what();
  }
  return "accepted";
}

TEST(SceneFile, WhatIsLeftOutFollowsFromWhatIsGiven) {
  const SceneFile file = scene_of(R"("things": [
      {"kind": "plane", "seat": 0, "x": 1560, "y": 150, "angle": 4, "speed": 6, "keys": ["gun", "Bomb"]},
      {"kind": "bomb", "seat": 1, "x": 1570.5, "y": 150, "vy": -2},
      {"kind": "hangar", "id": 3, "x": 900, "side": 2}])");
  const sim::World& world = file.scene.world;
  EXPECT_EQ(world.thing_count(), 4);
  EXPECT_EQ(world.plane_of(0).velocity(), sim::Vector::of(0, 6));
  EXPECT_EQ(std::pair(world.seats[0].parked, world.seats[1].parked), std::pair(false, true));
  EXPECT_THAT(file.scene.inputs, ElementsAre(sim::input::kGun | sim::input::kBomb, 0));

  const sim::Thing& bomb = *world.find({4});
  EXPECT_EQ(bomb.x, sim::Fixed::ratio(3141, 2));
  EXPECT_EQ(std::tuple(bomb.blame, bomb.source, bomb.side),
            std::tuple(sim::SeatSet::of(1), world.seats[1].plane, world.plane_of(1).side));
  const sim::Thing& hangar = *world.find({3});
  EXPECT_GT(hangar.rank, bomb.rank);
  EXPECT_THAT(world.box_of(hangar).bottom - world.ground_at(908),
              testing::AllOf(testing::Gt(0), testing::Lt(16)));
  EXPECT_THAT(world.holdings, ElementsAre(0, 0, 1));
}

TEST(SceneFile, AThingThatIsCountedMayStateItsStatus) {
  const SceneFile file = scene_of(R"("mission": "depot", "things": [
      {"kind": "plant", "x": 500, "status": "dormant"},
      {"kind": "hangar", "x": 900, "side": 2, "status": "active"}])");
  EXPECT_EQ(file.scene.world.thing_count(), 4);
}

TEST(SceneFile, WithTheMissionsThingsItIsTheStartOfAMatch) {
  const SceneFile file =
      scene_of(R"("mission": "Depot", "seats": 4, "seed": 18446744073709551615, "mission_things": true)",
               {.ruleset = sim::Ruleset::Classic});
  const sim::Setup setup = support::builtin_setup("depot", sim::Ruleset::Classic, 4, ~std::uint64_t{0});
  EXPECT_EQ(sim::state_hash(file.scene.world), sim::state_hash(sim::make_world(sim::make_stage(setup))));
}

TEST(SceneFile, AMissionsPathStartsFromTheScenesFolder) {
  const support::TemporaryFolder folder;
  disk::write_file(folder / "m.json", R"({"version": 1, "kinds": {"keg": {"like": "barrel"}}})");
  disk::write_file(folder / "s.json",
                   R"({"version": 1, "mission": ["depot", "m.json"], "things": [{"kind": "keg", "x": 9}]})");
  EXPECT_EQ(load(folder / "s.json").scene.world.thing_count(), 3);
  EXPECT_THAT(missions_named_by(folder / "s.json"), testing::Contains(folder / "m.json"));
}

TEST(SceneFile, AMistakeIsNamedWithItsLine) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"("thing": [])", R"(unknown key "thing" (did you mean "things"?))"},
      {R"("mission": "dogfigt")", R"(unknown built-in mission "dogfigt" (did you mean "dogfight"?))"},
      {R"("mission": {"version": 1, "sky": 1})", R"("sky" must be a whole number from 64)"},
      {R"("seed": -1)", R"("seed" must be a whole number from 0 to 18446744073709551615, not -1)"},
      {R"("things": [{"kind": "barel", "x": 1}])", R"(unknown kind "barel" (did you mean "barrel"?))"},
      {R"("things": [{"kind": "ox"}])", R"(the key "x" is missing)"},
      {R"("things": [{"kind": "ox", "x": 1e9}])", R"("x" must be a number from -32768 to 32767)"},
      {R"("things": [{"kind": "ox", "x": 1, "fuel": 1}])", R"(only a plane has "fuel")"},
      {R"("things": [{"kind": "ox", "x": 1, "blame": [2]}])",
       R"("blame" must be a whole number from 0 to 1)"},
      {R"("things": [{"kind": "ox", "x": 1, "status": "stalled"}])",
       R"("status" must be one that the kind "ox" can have)"},
      {R"("things": [{"kind": "ox", "x": 1, "status": "gone"}])",
       R"("status" must be one that the kind "ox" can have)"},
      {R"("things": [{"kind": "ox", "x": 1, "frame": 9}])", R"("frame" must be a whole number from 0 to)"},
      {R"("things": [{"kind": "ox", "x": 1, "id": 2}])", "the id 2 is taken"},
      {R"("things": [{"kind": "ox", "x": 1, "rank": 0}])", R"("rank" must be at least 2)"},
      {R"("things": [{"kind": "plane", "seat": 0, "x": 5}])", R"(the key "y" is missing)"},
      {R"("things": [{"kind": "plane", "seat": 0, "keys": ["fire"]}])", R"(unknown key "fire")"},
      {R"("things": [{"kind": "plane", "seat": 1}, {"kind": "plane", "seat": 1}])",
       "seat 1 has a plane already"},
      {R"("explosions": [{"type": "blst", "x": 1, "y": 1}])",
       R"(unknown explosion "blst" (did you mean "blast"?))"},
      {R"("state": {"ground": [{"x": 3199, "heights": [1, 2, 3]}]})",
       R"("heights" must be a list that ends within)"},
      {R"("expect": {"scores": [1]})", R"("scores" must be a list of 2)"},
      {R"("expect": {"events": [{"typ": "kill", "count": 0}]})", R"(unknown key "typ")"}};
  for (const auto& [keys, cause] : cases)
    EXPECT_THAT(refusal_of(keys), testing::StartsWith("s.json:2: " + cause));
}

TEST(SceneFile, AnUnmetExpectationSaysWhatHappenedInstead) {
  const SceneFile file =
      scene_of(R"("things": [{"kind": "plane", "seat": 0, "x": 1560, "y": 150, "keys": ["bomb"]}],
      "expect": {"scores": [0, 7], "state": {"tick": 1},
                 "things": [{"kind": "plane", "seat": 0, "bombs": 5}, {"kind": "bomb"}, {"kind": "ox", "count": 0}],
                 "events": [{"type": "spawn", "kind": "bomb", "count": 2}, {"type": "spawn", "seat": 0}]})");
  std::vector<std::string> unmet;
  unmet.reserve(file.unmet.size());
  for (const mission::Diagnostic& each : file.unmet) unmet.push_back(to_string(each));
  EXPECT_THAT(
      unmet,
      ElementsAre(
          "s.json:3: expected the scores [0, 7], and they are [0, 0]",
          R"(s.json:4: expected some thing like {"kind": "plane", "seat": 0, "bombs": 5}, and found 0; )"
          R"(the nearest is {"kind": "plane", "seat": 0, "bombs": 4})",
          R"(s.json:5: expected 2 events like {"type": "spawn", "kind": "bomb"}, and found 1)"));
}

void expect_comes_back(const fuzz::Scene& scene) {
  const std::string json = to_json(scene, "");
  const SceneFile file = parse({"s.json", json});
  const auto difference = codec::first_difference(*scene.world.stage, scene.world, file.scene.world);
  ASSERT_EQ(sim::state_hash(file.scene.world), sim::state_hash(scene.world))
      << (difference ? to_string(*difference) : "") << '\n'
      << json;
  ASSERT_EQ(file.scene.world.stage->setup, scene.world.stage->setup);
  ASSERT_EQ(file.scene.inputs, scene.inputs);
}

TEST(SceneFile, AnyTickOfAMatchOrAGeneratedSceneComesBackWithItsHash) {
  for (const sim::Ruleset rules : {sim::Ruleset::Fair, sim::Ruleset::Classic}) {
    const sim::Setup setup = support::builtin_setup("depot", rules);
    support::for_each_scene(fuzz::matches(setup, 301), 1, [](const fuzz::Scene& scene) {
      if (scene.world.tick % 150 == 0) expect_comes_back(scene);
      return true;
    });
    int visited = 0;
    support::for_each_scene(fuzz::scenes(setup, 3), 1000, [&](const fuzz::Scene& scene) {
      expect_comes_back(scene);
      return ++visited < 12;
    });
  }
}

TEST(SceneFile, CarriesAnyOtherMissionGameAndBerthsInItself) {
  sim::Setup setup = support::builtin_setup("dogfight", sim::Ruleset::Fair, 2);
  setup.mission.game.lives = 3;
  setup.mission.switches = {{sim::Switch::SevenSlots, true}};
  std::ranges::reverse(setup.berths);
  const fuzz::Scene builtin{sim::make_world(sim::make_stage(setup)), {0, 0}};
  expect_comes_back(builtin);
  EXPECT_THAT(to_json(builtin, ""), HasSubstr(R"("mission": "dogfight")"));
  setup.mission.sky = 300;
  expect_comes_back({sim::make_world(sim::make_stage(setup)), {0, 0}});
}

TEST(SceneSchema, IsTheOneInTheDocsAndHasTheReadersKeys) {
  EXPECT_TRUE(json_schema() == disk::read_file(SORTIE_SOURCE_DIR "/docs/scene.schema.json", 1))
      << "run: sortie fuzz schema > docs/scene.schema.json";
  const auto keys_of = [](const Json& object) {
    std::vector<std::string> keys;
    for (const Json& property : object.find("properties")->items) keys.push_back(property.key);
    return keys;
  };
  const Json schema = mission::parse_json("schema", json_schema());
  EXPECT_THAT(keys_of(schema), testing::ElementsAreArray(kSceneKeys));
  EXPECT_THAT(keys_of(*schema.find("properties")->find("expect")), testing::ElementsAreArray(kExpectKeys));
}

}  // namespace
}  // namespace sortie::scene
