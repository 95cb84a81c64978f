#include "codec/event.h"

#include <gmock/gmock.h>

#include "codec/json.h"
#include "sortie/v1/event.pb.h"
#include "support/test_world.h"
#include "text/text.h"

namespace sortie::codec {
namespace {

class EventLines : public testing::Test {
 protected:
  void add(const sim::Event& event) {
    events.start(41);
    events.add(event, sim::EventId{39, 2});
  }
  std::string json() { return json_line(stage, events, 0); }
  std::string words() { return sentence(stage, events, 0, std::vector<std::string>{"Ann", "Bob"}); }

  support::TestWorld scene;
  const sim::Stage& stage = *scene.world().stage;
  sim::Events events;
};

TEST_F(EventLines, ACollisionNamesBothThingsThePointAndTheResult) {
  add({.type = sim::EventType::Collision,
       .result = sim::Result::Heavy,
       .x = 5,
       .y = 60,
       .thing = {1},
       .kind = stage.standard.plane,
       .seat = 0,
       .other = {12},
       .other_kind = stage.standard.bomb,
       .other_seat = 1});
  EXPECT_EQ(json(),
            R"({"tick":41,"type":"collision","id":"41:0","x":5,"y":60,"thing":1,"kind":"plane","seat":0,)"
            R"("other":12,"other_kind":"bomb","other_seat":1,"result":"heavy","causes":["39:2"]})");
  EXPECT_EQ(words(), "Ann's plane meets Bob's bomb 12 at (5, 60) and takes a heavy hit");
}

TEST_F(EventLines, AKillNamesAllWhoAreToBlame) {
  add({.type = sim::EventType::Kill,
       .thing = {1},
       .kind = stage.standard.plane,
       .seat = 0,
       .blame = {0b110}});
  EXPECT_EQ(Json::parse(json())["blame"], Json({1, 2}));
  EXPECT_EQ(words(), "Ann's plane is shot down by Bob and seat 2");
}

TEST_F(EventLines, ABurnNamesTheFireballAndAnExplosionItsPilot) {
  const int plane = stage.standard.plane;
  add({.type = sim::EventType::Damage, .thing = {1}, .kind = plane, .seat = 0, .amount = 35});
  EXPECT_EQ(words(), "Ann's plane loses 35 health to a fireball");
  add({.type = sim::EventType::Explosion,
       .thing = {2},
       .kind = plane,
       .other = {2},
       .other_kind = plane,
       .other_seat = 1,
       .explosion = 0});
  EXPECT_THAT(words(), testing::StartsWith("Bob's plane explodes"));
  add({.type = sim::EventType::Explosion,
       .thing = {12},
       .kind = stage.standard.bomb,
       .other = {2},
       .other_kind = plane,
       .other_seat = 1,
       .explosion = 0});
  EXPECT_THAT(words(), testing::StartsWith("Bob's bomb 12 explodes"));
}

TEST_F(EventLines, FieldsThatMeanNothingAreLeftOut) {
  add({.type = sim::EventType::End, .number = static_cast<int>(sim::Ending::Survival), .blame = {0b10}});
  EXPECT_EQ(json(),
            R"({"tick":41,"type":"end","id":"41:0","ending":"survival","winners":[1],"causes":["39:2"]})");
  EXPECT_EQ(words(), "the game is over: no rivals are left to fly");
}

TEST_F(EventLines, EveryTypeHasItsNameAndASentence) {
  for (std::size_t number = 0; number < sim::kCountOf<sim::EventType>; ++number) {
    const auto type = static_cast<sim::EventType>(number);
    add({.type = type});
    EXPECT_EQ(Json::parse(json())["type"], sim::name_of(type));
    EXPECT_THAT(words(), testing::Not(testing::HasSubstr("unknown"))) << sim::name_of(type);
    EXPECT_EQ(decode_event_type(encode(type)), type);
  }
}

// What is said of the planes that are lost on the next tick.
std::vector<std::string> losses(support::TestWorld& scene) {
  sim::Scratch scratch;
  sim::Events events;
  sim::step(scene.world(), {}, {}, scratch, events);
  std::vector<std::string> said;
  for (int index = 0; index < events.size(); ++index) {
    const sim::Stage& stage = *scene.world().stage;
    if (events[index].type == sim::EventType::Kill && events[index].kind == stage.standard.plane)
      said.push_back(sentence(stage, events, index, std::vector<std::string>{"Ann", "Bob"}));
  }
  return said;
}

TEST(LossOfAPlane, SaysWhatHitIt) {
  const std::vector<std::tuple<const char*, int, const char*>> cases{
      {"missile", 1, "Ann's plane is shot down by Bob"},
      {"bomb", 1, "Ann's plane is bombed by Bob"},
      {"bomb", 0, "Ann's plane is hit by its own bomb"}};
  for (const auto& [kind, seat, words] : cases) {
    support::TestWorld scene;
    scene.fly(0, {500, 120});
    scene.put(kind, {504, 120}, {}, seat);
    EXPECT_THAT(losses(scene), testing::ElementsAre(words));
  }
}

TEST(LossOfAPlane, ACollisionIsNotAShot) {
  for (const bool falling : {false, true}) {
    support::TestWorld scene;
    scene.fly(0, {500, 120});
    scene.fly(1, {504, 120});
    if (falling) {
      scene.plane(1).status = sim::Status::Falling;
      EXPECT_THAT(losses(scene), testing::ElementsAre("Ann's plane is hit by the wreck of Bob's plane"));
    } else {
      EXPECT_THAT(losses(scene), testing::ElementsAre("Ann's plane collides with Bob's plane",
                                                      "Bob's plane collides with Ann's plane"));
    }
  }
}

TEST(LossOfAPlane, NorIsTheGroundOrABlast) {
  support::TestWorld low;
  low.fly(0, {500, support::TestWorld::kGround});
  EXPECT_THAT(losses(low), testing::ElementsAre("Ann's plane flies into the terrain"));

  support::TestWorld blast;
  blast.fly(0, {500, 120});
  blast.set_off("blast", {504, 120}, 1);
  EXPECT_THAT(losses(blast), testing::ElementsAre("Ann's plane is blown up by Bob"));
}

TEST(EventMessage, FromAnywhereIsSafeToPrint) {
  v1::Event event;
  event.set_kind("\x1b[2J\n{thing}\u202e");
  event.set_other_kind("\xc2\x9b");
  event.set_explosion("\x7f");
  event.set_style(static_cast<v1::Style>(99));
  event.set_result(static_cast<v1::Event::Result>(-3));
  event.set_seat(~0U);
  event.add_blame(0);
  event.set_amount(std::numeric_limits<int>::min());
  event.set_number(-7);
  for (int type = -1; type < v1::EventType_ARRAYSIZE + 1; ++type) {
    event.set_type(static_cast<v1::EventType>(type));
    EXPECT_TRUE(text::is_printable(sentence(event, std::vector<std::string>{"\x1b]0;x\a"}))) << type;
    EXPECT_TRUE(text::is_printable(json_line(event))) << type;
  }
}

TEST(EventIdText, IsReadBackAndNothingElseIs) {
  EXPECT_EQ(parse_event_id(to_string(sim::EventId{4'000'000'000, 7})), (sim::EventId{4'000'000'000, 7}));
  for (const char* text : {"", "41", "41:", ":2", "41:-1", "-1:2", "41:2x", "41:2:3", "99999999999:0"})
    EXPECT_FALSE(parse_event_id(text)) << text;
}

}  // namespace
}  // namespace sortie::codec
