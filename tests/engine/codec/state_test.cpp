#include "codec/state.h"

#include <algorithm>

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "codec/event.h"
#include "codec/parse.h"
#include "mission/load.h"
#include "sim/world/hash.h"
#include "sortie/v1/world.pb.h"
#include "support/test_world.h"
#include "text/text.h"

namespace sortie::codec {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

// Has things of several categories, a crater, causes, blame, and explosions both waiting and running.
sim::World busy_world() {
  support::TestWorld scene(sim::Ruleset::Classic);
  for (const char* kind : {"barrel", "crate", "walker", "hangar"})
    scene.stand(kind, 500 + 20 * scene.world().thing_count());
  scene.put("bomb", {545, 45}, {0, -5}, 1);
  scene.set_off("cascade", {900, 60}, 0);
  scene.set_off("burst", {560, 40}, 0);
  scene.run(3);
  return scene.world();
}

TEST(StateCodec, EveryBuiltInSetupComesBackTheSame) {
  for (const std::string_view name : mission::builtin_names()) {
    const sim::Setup setup =
        sim::make_setup(mission::load(name).mission, sim::Ruleset::Classic, 5, ~std::uint64_t{0});
    v1::Setup sent;
    v1::Setup received;
    encode(setup, sent);
    ASSERT_TRUE(parse(sent.SerializeAsString(), received));
    EXPECT_EQ(decode_stage(received)->setup, setup) << name;
  }
}

TEST(StateCodec, AWorldComesBackTheSame) {
  const sim::World world = busy_world();
  ASSERT_FALSE(world.explosions.empty());
  v1::State message;
  encode(world.state(), message);
  encode(world.state(), message);  // It replaces, and does not add.
  const sim::World decoded = decode_world(world.stage, message);
  EXPECT_EQ(decoded.state(), world.state());
  EXPECT_EQ(sim::state_hash(decoded), sim::state_hash(world));
}

TEST(StateCodec, ANumberThatWouldWrapIntoRangeIsRefused) {
  const sim::World world = busy_world();
  v1::State message;
  encode(world.state(), message);
  v1::State bad_enum = message;
  bad_enum.mutable_things(1)->set_transform(static_cast<v1::Transform>(256));
  EXPECT_THAT([&] { decode_world(world.stage, bad_enum); },
              ThrowsMessage<sim::InvalidData>(HasSubstr("transform")));
  message.set_ground(0, 65536 + 30);
  EXPECT_THAT([&] { decode_world(world.stage, message); },
              ThrowsMessage<sim::InvalidData>(HasSubstr("ground")));
}

TEST(StateCodec, EmptyMessagesAreRefused) {
  EXPECT_THROW(decode_stage(v1::Setup()), sim::InvalidData);
  EXPECT_THROW(decode_world(busy_world().stage, v1::State()), sim::InvalidData);
}

RC_GTEST_PROP(StateCodec, AnAlteredStateIsRefusedOrCanBePlayed, (std::uint16_t place, std::uint8_t value)) {
  static const sim::World kWorld = busy_world();
  v1::State message;
  encode(kWorld.state(), message);
  message.clear_ground();
  std::string bytes = message.SerializeAsString();
  bytes[place % bytes.size()] = static_cast<char>(value);
  if (!parse(bytes, message)) return;
  message.mutable_ground()->Assign(kWorld.ground.begin(), kWorld.ground.end());
  try {
    support::TestWorld scene(decode_world(kWorld.stage, message));
    scene.run(5);
    RC_ASSERT(sim::state_hash(scene.world()) == sim::full_hash(scene.world()));
  } catch (const sim::InvalidData& refusal) {
    RC_ASSERT(std::string_view(refusal.what()).starts_with('/'));
  }
}

TEST(Parse, RefusesAMessageOfTooManyPartsBeforeBuildingThem) {
  v1::State message;
  message.add_things();
  const std::string empty_thing = message.SerializeAsString();
  std::string bytes;
  for (int count = 0; count <= kMaxParts; ++count) bytes += empty_thing;
  EXPECT_FALSE(parse(bytes, message));
  EXPECT_LE(message.things_size(), 1);
}

TEST(Parse, TakesALargeMessageOfFewParts) {
  v1::Setup sent;
  sent.mutable_mission()->set_description(std::string(3 * kMaxParts, 'x'));
  sent.mutable_mission()->add_kinds()->set_health(7);
  v1::Setup received;
  ASSERT_TRUE(parse(sent.SerializeAsString(), received));
  EXPECT_EQ(received.mission().kinds(0).health(), 7);
}

// The codec carries enumerators by number, so their words must be in the same order.
template <sim::Enumeration T>
void expect_same_words(const google::protobuf::EnumDescriptor* schema, int first = 0) {
  ASSERT_EQ(schema->value_count() - first, std::ssize(names(T{}))) << schema->name();
  for (int number = 0; number < std::ssize(names(T{})); ++number) {
    std::string word(names(T{})[number]);
    std::ranges::replace(word, '-', '_');
    EXPECT_THAT(text::lower_case(schema->FindValueByNumber(first + number)->name()),
                testing::EndsWith("_" + word));
  }
}

TEST(Schema, HasTheSimulationsEnumerations) {
  expect_same_words<sim::Ruleset>(v1::Setup::Ruleset_descriptor());
  expect_same_words<sim::Mode>(v1::Game::Mode_descriptor());
  expect_same_words<sim::Goal>(v1::Game::Goal_descriptor());
  expect_same_words<sim::Switch>(v1::SwitchSetting::Switch_descriptor());
  expect_same_words<sim::Surface>(v1::Pool::Surface_descriptor());
  expect_same_words<sim::Transform>(v1::Transform_descriptor());
  expect_same_words<sim::Category>(v1::Category_descriptor());
  expect_same_words<sim::Style>(v1::Style_descriptor());
  expect_same_words<sim::Shape>(v1::Shape_descriptor());
  expect_same_words<sim::Layout>(v1::CascadeOptions::Layout_descriptor());
  expect_same_words<sim::Falloff>(v1::CascadeOptions::Falloff_descriptor());
  expect_same_words<sim::Ending>(v1::Ending_descriptor());
  expect_same_words<sim::Status>(v1::Thing::Status_descriptor());
  expect_same_words<sim::ChoicePoint>(v1::Reordering::Point_descriptor());
  expect_same_words<sim::Result>(v1::Event::Result_descriptor());
  expect_same_words<sim::Credit>(v1::Event::Credit_descriptor());
  expect_same_words<sim::EventType>(v1::EventType_descriptor(), encode(sim::EventType{}));
}

}  // namespace
}  // namespace sortie::codec
