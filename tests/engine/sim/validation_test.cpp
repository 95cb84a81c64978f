// Missions, setups and snapshots come from outside, and are refused by name if they cannot be played.
#include "fixtures.h"
#include "sim/mission/validate.h"
#include "sim/world/hash.h"

namespace sortie::sim {
namespace {

std::string fault_in(auto&& spoil) {
  TestWorld scene;
  spoil(scene);
  const std::optional<Fault> fault = find_fault(scene.mission());
  return fault ? fault->path + ": " + fault->message : "none";
}

TEST(Validation, NamesThePlaceAndTheCause) {
  EXPECT_EQ(fault_in([](TestWorld& /*scene*/) {}), "none");
  EXPECT_EQ(fault_in([](TestWorld& scene) { scene.game().level = 17; }),
            "/game/level: 17 is not between 0 and 16");
  EXPECT_EQ(fault_in([](TestWorld& scene) { scene.mission().ground[7] = -1; }),
            "/ground/7: -1 is not between 0 and 32000");
  EXPECT_EQ(fault_in([](TestWorld& scene) { scene.mission().things = {{"barel"}}; }),
            "/things/0/kind: unknown kind \"barel\"");
  EXPECT_THAT(fault_in([](TestWorld& scene) { scene.mission().things = {{"hangar", 1990}}; }),
              HasSubstr("columns 1990 to 2005"));
  EXPECT_THAT(fault_in([](TestWorld& scene) { scene.mission().runways.clear(); }),
              HasSubstr("at least one runway"));
  EXPECT_THAT(fault_in([](TestWorld& scene) { scene.kind("barrel").frames = 9; }),
              HasSubstr("needs 9 frames"));
  EXPECT_THAT(fault_in([](TestWorld& scene) { scene.kind("walker").weapon = "plane"; }),
              HasSubstr("not shot or rocket"));
  EXPECT_THAT(fault_in([](TestWorld& scene) { scene.kind("bomb").name = "shell"; }),
              HasSubstr("unknown kind \"bomb\""));
  EXPECT_THAT(fault_in([](TestWorld& scene) { scene.explosion("cascade").cascade.blast = "cascade"; }),
              HasSubstr("style blast"));
  EXPECT_THAT(fault_in([](TestWorld& scene) { scene.mission().sprites[0].frames[0].rows[1] += "."; }),
              HasSubstr("one length"));
}

TEST(Validation, AMatchHasOneToSixtyFourSeats) {
  EXPECT_THROW(TestWorld(Ruleset::Fair, 0).world(), InvalidData);
  EXPECT_THROW(TestWorld(Ruleset::Fair, kMaxSeats + 1).world(), InvalidData);
}

TEST(Switches, RulesAreCustomOnlyIfTheMissionDepartsFromThePreset) {
  const auto name = [](Ruleset ruleset) {
    TestWorld scene(ruleset);
    scene.set(Switch::SevenSlots, true);
    return std::string(rules_name(scene.world().stage->setup));
  };
  EXPECT_EQ(name(Ruleset::Fair), "custom");
  EXPECT_EQ(name(Ruleset::Classic), "classic");
}

// Calls `use(number)` for each integer or enumerator in a record, at any depth, and says if the hash covers
// it.
template <typename T>
void for_each_number(T& value, bool hashed, auto&& use) {
  if constexpr (Record<T>) {
    T::fields([&](std::string_view /*name*/, auto member, FieldInfo info) {
      for_each_number(value.*member, hashed && info.hashed, use);
    });
  } else if constexpr (List<T>) {
    for (std::size_t index = 0; index < std::min<std::size_t>(value.size(), 8); ++index)
      for_each_number(value[index], hashed, use);
  } else if constexpr (std::is_class_v<T>) {
    auto& [number] = value;
    use(number, hashed);
  } else {
    use(value, hashed);
  }
}

TestWorld busy_scene(Ruleset ruleset) {
  TestWorld scene(ruleset);
  scene.game().level = 2;
  Mission& mission = scene.mission();
  mission.kinds.push_back({.name = "sack", .sprite = "crate", .floats = true, .pickup = Pickup::Carry});
  mission.things = {{.kind = "sack", .x = 600, .lift = 64, .group = "mail"}};
  mission.zones = {{.name = "west", .right = 800}};
  mission.counters = {{.name = "n"}};
  mission.triggers = {
      {.on = Condition::Enter, .zone = "west", .then = {{.verb = Verb::Count, .counter = "n"}}},
      {.on = Condition::Hold, .ticks = 3, .zone = "west", .then = {{.verb = Verb::Recall, .group = "mail"}}},
      {.on = Condition::Count, .counter = "n", .value = 1, .then = {{.verb = Verb::Spawn, .group = "mail"}}}};
  scene.stand("plant", 500);
  scene.stand("walker", 560);
  scene.stand("hangar", 700, 2);
  scene.fly(0, {600, 100});
  scene.set_off("burst", {530, 50}, 0);
  scene.set_off("fireball", {900, 50}, 0);
  scene.set_off("cascade", {1200, 90}, 0);
  scene.run(1, {input::kGun | input::kBomb});
  return scene;
}

TEST(Hash, CoversEveryFieldThatCanAffectPlay) {
  World world = busy_scene(Ruleset::Classic).world();
  world.things.erase(world.things.begin());  // A free row is only its id.
  const std::uint64_t hash = full_hash(world);
  for_each_number(static_cast<State&>(world), true, [&]<typename Number>(Number& number, bool hashed) {
    const Number before = number;
    number = static_cast<Number>(static_cast<std::int64_t>(before) ^ 1);
    EXPECT_EQ(full_hash(world) != hash, hashed);
    number = before;
  });
}

TEST(Snapshot, AThingThatIsMarkedAsleepButHasWorkToDoIsWoken) {
  TestWorld scene;
  const ThingId walker = scene.stand("walker", 500);
  scene[walker].status = Status::Alert;
  State state = scene.world().state();
  state.things[walker.slot()].asleep = true;
  EXPECT_FALSE(restore(scene.world().stage, state).find(walker)->asleep);
}

// The sanitizers are the other half of this test.
TEST_P(BothRulesets, ASpoiltSnapshotIsRefusedOrSafeToPlay) {
  const World world = busy_scene(GetParam()).world();
  State state = world.state();
  Scratch scratch;
  Events events;
  int refused = 0;
  int played = 0;
  for_each_number(state, true, [&]<typename Number>(Number& number, bool /*hashed*/) {
    const Number before = number;
    for (const std::int64_t spoilt : {0, 1, 2, 7, 14, -1, 255, 30'000, INT32_MAX, INT32_MIN}) {
      number = static_cast<Number>(spoilt);
      try {
        World restored = restore(world.stage, state);
        for (int tick = 0; tick < 3; ++tick) step(restored, std::array{input::kGun}, {}, scratch, events);
        EXPECT_EQ(state_hash(restored), full_hash(restored));
        ++played;
      } catch (const InvalidData&) {
        ++refused;
      }
    }
    number = before;
  });
  EXPECT_GT(refused, 500);
  EXPECT_GT(played, 500);
}

}  // namespace
}  // namespace sortie::sim
