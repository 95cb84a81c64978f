#include "mission/write.h"

#include <random>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "samples.h"

namespace sortie::mission {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

// Gives every number, flag and word of a record a value from its range, and leaves its names alone.
template <typename T>
void scramble(T& value, std::mt19937& random, sim::FieldInfo range = sim::kAnyValue) {
  const auto draw = [&](std::int64_t min, std::int64_t max) {
    return static_cast<int>(min +
                            static_cast<std::int64_t>(random() % static_cast<std::uint64_t>(max - min + 1)));
  };
  if constexpr (sim::Record<T>) {
    T::fields(
        [&](std::string_view, auto member, sim::FieldInfo info) { scramble(value.*member, random, info); });
  } else if constexpr (sim::Enumeration<T>) {
    value = static_cast<T>(random() % sim::kCountOf<T>);
  } else if constexpr (std::same_as<T, bool>) {
    value = random() % 2 == 0;
  } else if constexpr (std::same_as<T, int>) {
    value = draw(range.min, range.max);
  } else if constexpr (std::same_as<T, sim::Fixed>) {
    value.raw = draw(range.min * sim::Fixed::kOne, range.max * sim::Fixed::kOne);
  }
}

sim::Mission scrambled_depot(std::mt19937& random) {
  sim::Mission mission = load("depot").mission;
  scramble(mission, random);
  mission.limits.things = 1000;
  mission.description = "\"quoted\" \\ caf\xC3\xA9\n";
  scramble(mission.switches.emplace_back(), random);
  scramble(mission.walls.at(0), random);
  scramble(mission.pools.at(0), random);
  scramble(mission.runways.at(0), random);
  scramble(mission.things.at(0), random);
  mission.runways[0].x = mission.things[0].x = 5;
  mission.things[0].group = "g";
  mission.briefing = "Go.";
  scramble(mission.sides.emplace_back(), random);
  scramble(mission.counters.emplace_back(sim::Counter{.name = "c"}), random);
  scramble(mission.zones.emplace_back(sim::Zone{.name = "z"}), random);
  mission.zones[0].right = sim::kMaxWidth;
  mission.zones[0].bottom /= 1000;
  mission.zones[0].top |= 64;
  sim::Trigger& trigger = mission.triggers.emplace_back(
      sim::Trigger{.zone = "z", .group = "g", .kind = "ox", .carrying = "g", .counter = "c"});
  scramble(trigger, random);
  scramble(trigger.then.emplace_back(sim::Action{.counter = "c", .group = "g", .text = "Hi"}), random);
  trigger.then[0].amount = sim::magnitude(trigger.then[0].amount);
  for (sim::ExplosionType& explosion : mission.explosions) {
    const sim::Style style = explosion.style;
    scramble(explosion, random);
    explosion.style = style;
    explosion.blast.reach |= 1;
    explosion.blast.reach %= sim::kMaxReach;
  }
  sim::Kind& barrel = *find_named(mission.kinds, "barrel");
  scramble(barrel, random);
  barrel.category = sim::Category::Prop;
  barrel.frame = 0;
  barrel.frames = 1;
  barrel.explosions.clear();
  return mission;
}

TEST(Write, BuiltInMissionsSurviveARoundTrip) {
  for (const std::string_view name : builtin_names())
    EXPECT_TRUE(survives_round_trip(load(name).mission)) << name;
}

TEST(Write, EveryFieldSurvivesARoundTrip) {
  std::mt19937 random(1984);
  for (int round = 0; round < 8; ++round) EXPECT_TRUE(survives_round_trip(scrambled_depot(random))) << round;
}

TEST(Write, ASopFileSurvivesARoundTrip) {
  const MissionText file =
      sop_level("ground { _: 1 _: 2 _: 2 } object { type: TARGET x: 50 transform: FLIP }",
                R"(symbols { swtrgsym { 3: "* -  \n\n" } })");
  EXPECT_TRUE(survives_round_trip(load_texts({file}).mission));
}

TEST(Write, AFieldPutBackToItsDefaultIsWritten) {
  EXPECT_TRUE(survives_round_trip(from_json(
      R"("name": "", "kinds": {"boss": {"blast_immune": false}}, "explosions": {"blast": {"blast": {"noise": 0}}})")));
}

TEST(Write, StandardDefinitionsAreLeftOutUnlessAskedFor) {
  const sim::Mission mission = load("dogfight").mission;
  EXPECT_THAT(to_json(mission), Not(HasSubstr("walker")));
  EXPECT_THAT(to_json(mission, Detail::Everything), HasSubstr("\"speed\": 0.5"));
}

TEST(Write, TheStarterLoadsWithoutWarnings) {
  EXPECT_THAT(warnings_of({{"new.json", std::string(starter_mission())}}), IsEmpty());
}

TEST(Write, ThePublishedSchemaIsCurrent) {
  EXPECT_TRUE(contents_of(SORTIE_SOURCE_DIR "/docs/mission.schema.json") == json_schema())
      << "Run: sortie mission schema > docs/mission.schema.json";
}

}  // namespace
}  // namespace sortie::mission
