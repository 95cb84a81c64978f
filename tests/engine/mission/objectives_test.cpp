// Objectives in the JSON format: what is refused, what is warned of, and the manual's game.
#include "sim/world/objectives.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "codec/event.h"
#include "samples.h"
#include "support/test_world.h"

namespace sortie::mission {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

MissionText on_a_field(const std::string& members) {
  return json_file(R"("ground": [[999, 40]], "runways": [{"x": 60}], )" + members);
}

std::string with_trigger(const std::string& trigger) { return "\"triggers\": [\n{" + trigger + "}]"; }

TEST(Objectives, EachMistakeIsNamedWithItsLine) {
  const std::pair<std::string, const char*> mistakes[] = {
      {R"("zones": [{"name": "Gate", "left": 0, "right": 9}], )" +
           with_trigger(R"("on": "enter", "zone": "gat", "then": [])"),
       R"(:2: unknown zone "gat" (did you mean "gate"?))"},
      {with_trigger(R"("on": "hold", "then": [])"), R"("hold" needs a "zone")"},
      {with_trigger(R"("on": "time", "then": [{"do": "spawn", "group": "x"}])"), R"(:2: unknown group "x")"},
      {with_trigger(R"("on": "time", "then": [{"do": "count"}])"), R"("count" needs a "counter")"},
      {R"("things": [{"kind": "ox", "x": 500, "reserve": true}])", R"("reserve" needs a "group")"},
      {R"("things": [{"kind": "ox", "x": 5, "group": "g", "repeat": 5000, "spacing": 0}])", "at most 4096"},
      {R"("zones": [{"name": "z", "left": 9, "right": 8}])", R"(it is past "right")"},
      {R"("sides": [{"side": 1}, {"side": 1}])", "given twice"},
      {R"("sides": [{"side": 1, "plane": "ox"}])", "is of category ox"},
      {R"("kinds": {"plane": {"gun": "bomb"}})", "not shot or rocket"},
  };
  for (const auto& [members, message] : mistakes)
    EXPECT_THAT(refusal_of(on_a_field(members)), HasSubstr(message));
}

TEST(Objectives, WhatHasNoEffectOrCannotComeAboutIsAWarning) {
  const std::string counter = R"("counters": [{"name": "n"}], )";
  const std::pair<std::string, const char*> doubts[] = {
      {"\"kinds\": {\"shot\": {\n\"speed\": 30}}",
       R"(:2: "speed" of the kind "shot": it has no effect in the category shot; use "launch_speed")"},
      {R"("kinds": {"plane": {"weapon": "rocket"}})", R"(use "gun")"},
      {R"("kinds": {"barrel": {"takers": "own"}})", R"(without "pickup")"},
      {R"("things": [{"kind": "ox", "x": 500, "lift": 9}])", R"("lift" has no effect)"},
      {R"("things": [{"kind": "ox", "x": 500, "group": "g"}])", "no trigger names"},
      {R"("zones": [{"name": "z", "left": 0, "right": 9}])", "no trigger watches it"},
      {R"("sides": [{"side": 7}])", "no runway"},
      {with_trigger(R"("on": "time", "then": [{"do": "win", "amount": 2}])"), R"(no effect in this "win")"},
      {with_trigger(R"("on": "time", "then": [{"do": "remove"}])"), R"(without a "group")"},
      {R"("game": {"goal": "targets"})", "the goal cannot be met"},
      {R"("game": {"score_limit": 9}, "kinds": {"plane": {"points": 0}, "plant": {"drops": ""}})",
       "nothing is worth points"},
      {R"("game": {"time_limit": 9}, )" + with_trigger(R"("on": "time", "ticks": 10, "then": [])"),
       ":2: this trigger cannot fire: the time limit"},
      {with_trigger(R"("on": "collect", "then": [])"), "cannot fire"},
      {R"("zones": [{"name": "z", "left": 2000, "right": 2009}], )" +
           with_trigger(R"("on": "hold", "zone": "z", "then": [])"),
       "off the map"},
      {R"("things": [{"kind": "ox", "x": 500, "group": "g", "reserve": true}], )" +
           with_trigger(R"("on": "clear", "group": "g", "then": [{"do": "spawn", "group": "g"}])"),
       "is ever there"},
      {counter +
           with_trigger(
               R"("on": "time", "then": [{"do": "count", "counter": "n"}]}, {"on": "count", "counter": "n", "value": 2, "then": [])"),
       R"(nothing brings the counter "n" to 2)"},
  };
  for (const auto& [members, message] : doubts)
    EXPECT_THAT(warnings_of({on_a_field(members)}), ElementsAre(HasSubstr(message))) << members;
}

TEST(Objectives, ALayerChangesACounterAndAddsTriggers) {
  const std::string rest = with_trigger(R"("on": "count", "counter": "n", "then": [])");
  const sim::Mission mission =
      load_texts({on_a_field(R"("counters": [{"name": "n", "start": 4}], )" + rest),
                  json_file(R"("counters": [{"name": "N", "scope": "seat"}], )" + rest)})
          .mission;
  EXPECT_THAT(mission.counters, ElementsAre(sim::Counter{"n", sim::Scope::Seat, 4}));
  EXPECT_EQ(mission.triggers.size(), 2U);
}

TEST(Objectives, TheManualsGameIsShortAndIsWonByThreeDeliveries) {
  const std::string page = contents_of(SORTIE_SOURCE_DIR "/docs/missions.md");
  const std::size_t start = page.rfind('{', page.find(R"("name": "airmail")"));
  const std::string text = page.substr(start, page.find("```", start) - start);
  EXPECT_LT(std::ranges::count(text, '\n'), 40);

  const auto stage = sim::make_stage(
      sim::make_setup(load_texts({{"airmail.json", text}}).mission, sim::Ruleset::Fair, 2, 1));
  EXPECT_EQ(stage->rules_version(), 2U);
  support::TestWorld scene(sim::make_world(stage));
  const sim::Pixel sack = pixel_of(scene.world().centre_of(*living_member(scene.world(), 0)));
  for (int delivered = 0; delivered < 3; ++delivered) {
    ASSERT_FALSE(scene.world().over());
    scene.fly(1, {sack.x - 40, sack.y});
    scene.run(12);
    scene.fly(1, {1060, sack.y});
    scene.run(12);
    EXPECT_EQ(count_of(scene.world(), 0, 1), delivered + 1);
  }
  EXPECT_EQ(scene.world().winners, sim::SeatSet::of(1));
  EXPECT_THAT(scene.scores(), ElementsAre(0, 600));

  sim::Events events;
  events.add(scene.events(sim::EventType::Message).at(0));
  EXPECT_EQ(codec::sentence(*stage, events, 0, std::array<std::string, 2>{"Ann", "Bob"}),
            "Bob delivers the mail");
  EXPECT_THAT(codec::json_line(*stage, events, 0),
              HasSubstr(R"("text":"{who} delivers the mail","trigger":"delivery")"));
}

}  // namespace
}  // namespace sortie::mission
