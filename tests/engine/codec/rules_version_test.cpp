// What a later rules version can add without moving an earlier one, shown on a record that has grown twice.
#include "sim/core/rules_version.h"

#include <vector>

#include <gmock/gmock.h>

#include "codec/record.h"
#include "codec/state.h"
#include "mission/load.h"
#include "sim/core/digest.h"
#include "sim/world/hash.h"
#include "sortie/v1/mission.pb.h"

namespace sortie::codec {
namespace {

enum class GrownSurface : std::uint8_t { Water, Mud };
constexpr auto names(GrownSurface /*tag*/) { return sim::words("water", "mud"); }
constexpr std::uint32_t version_of(GrownSurface surface) { return surface == GrownSurface::Mud ? 3 : 1; }

struct GrownPool {
  int left = 0;
  int right = 100;
  GrownSurface surface = GrownSurface::Water;

  static constexpr void fields(auto&& field) {
    field("left", &GrownPool::left, sim::kAnyValue);
    field("right", &GrownPool::right, sim::since(2));
    field("surface", &GrownPool::surface, sim::kAnyValue);
  }
};

std::uint64_t digest_in(std::uint32_t version, const auto&... values) {
  sim::Digest digest(0, version);
  (digest.add(values), ...);
  return digest.finish();
}

TEST(RulesVersion, AFieldIsHashedFromItsVersionOn) {
  const GrownPool pool{.left = 5, .right = 7};
  EXPECT_EQ(digest_in(1, pool), digest_in(1, 5, GrownSurface::Water));
  EXPECT_EQ(digest_in(2, pool), digest_in(1, 5, 7, GrownSurface::Water));
  EXPECT_EQ(digest_in(3, pool), digest_in(2, pool));
}

TEST(RulesVersion, TheOldestThatHasEveryFieldAndEnumeratorInUseIsChosen) {
  using Pools = std::vector<GrownPool>;
  EXPECT_EQ(sim::oldest_version_for(Pools{{.left = 5}}), 1);
  EXPECT_EQ(sim::oldest_version_for(Pools{{}, {.right = 0}}), 2);
  EXPECT_EQ(sim::oldest_version_for(Pools{{.surface = GrownSurface::Mud}, {.right = 0}}), 3);
}

TEST(RulesVersion, AnOlderOneNeitherWritesNorReadsWhatCameLater) {
  v1::Pool message;
  encode_record(GrownPool{.left = 5}, message, 1);
  EXPECT_EQ(message.ShortDebugString(), "left: 5");
  EXPECT_EQ(decode_record<GrownPool>(message, 1).right, 100);
  EXPECT_EQ(decode_record<GrownPool>(message, 2).right, 0);
  message.set_surface(v1::Pool::SURFACE_MUD);
  EXPECT_THROW(decode_record<GrownPool>(message, 2), sim::InvalidData);
  EXPECT_EQ(decode_record<GrownPool>(message, 3).surface, GrownSurface::Mud);
}

sim::Setup setup_of(std::string_view mission, std::uint64_t seed) {
  sim::Setup setup = sim::make_setup(mission::load(mission).mission, sim::Ruleset::Classic, 4, seed);
  setup.mission.game.seeded_start = true;
  return setup;
}

TEST(RulesVersion, TheFirstMissionsStayInVersion1AndAreSentWithoutIt) {
  for (const char* mission : {"dogfight", "depot", "armada"}) {
    const auto stage = sim::make_stage(setup_of(mission, 1));
    v1::Setup message;
    encode(stage->setup, message);
    EXPECT_EQ(stage->rules_version(), 1) << mission;
    EXPECT_EQ(message.rules_version(), 0) << mission;
  }
}

TEST(RulesVersion, ASetupOfALaterOneIsRefusedWithBothVersions) {
  v1::Setup message;
  message.set_rules_version(99);
  EXPECT_THAT([&] { decode_stage(message); }, testing::ThrowsMessage<sim::InvalidData>(testing::EndsWith(
                                                  "needs rules version 99, and this program has version " +
                                                  std::to_string(sim::kRulesVersion))));
  sim::Setup setup = setup_of("dogfight", 1);
  setup.rules_version = sim::kRulesVersion + 1;
  EXPECT_THROW(sim::make_stage(setup), sim::InvalidData);
}

TEST(NewSeed, GivesTheWorldOfANewStageAndSharesThePictures) {
  auto first = sim::make_stage(setup_of("depot", 1));
  const auto reseeded = sim::with_seed(*first, 2);
  EXPECT_EQ(&reseeded->pictures[0], &first->pictures[0]);
  EXPECT_EQ(first->setup.seed, 1);
  EXPECT_NE(sim::make_world(reseeded).plane_of(0), sim::make_world(first).plane_of(0));
  first.reset();
  EXPECT_EQ(reseeded->setup, setup_of("depot", 2));
  EXPECT_EQ(sim::state_hash(sim::make_world(reseeded)),
            sim::state_hash(sim::make_world(sim::make_stage(setup_of("depot", 2)))));
}

}  // namespace
}  // namespace sortie::codec
