// A forged snapshot is refused, or plays as any other world does.
#include <random>

#include "fixtures.h"
#include "mission/load.h"
#include "sim/mission/validate.h"
#include "sim/world/hash.h"
#include "sim/world/objectives.h"
#include "sim/world/table.h"

namespace sortie::sim {
namespace {

// Most of it is asleep. Seat 0 carries a sack, a member is gone, and explosions are running.
World settled_world(Ruleset ruleset) {
  TestWorld scene(ruleset);
  scene.game().level = 2;
  Mission& mission = scene.mission();
  mission.walls = {{900, 0, 900, 90, true}, {950, 0, 950, 90, false}};
  mission.kinds.push_back({.name = "sack", .sprite = "crate", .floats = true, .pickup = Pickup::Carry});
  mission.things = {{.kind = "sack", .x = 600, .lift = 64, .group = "mail"},
                    {.kind = "barrel", .x = 1500, .group = "spare", .reserve = true},
                    {.kind = "hangar", .x = 1000, .side = 2},
                    {.kind = "tank", .x = 200, .side = 2},
                    {.kind = "ox", .x = 1100},
                    {.kind = "barrel", .x = 1200},
                    {.kind = "plant", .x = 1300},
                    {.kind = "walker", .x = 1400}};
  mission.zones = {{.name = "west", .right = 800}};
  mission.counters = {{.name = "n"}};
  mission.triggers = {
      {.on = Condition::Enter, .zone = "west", .then = {{.verb = Verb::Count, .counter = "n"}}},
      {.on = Condition::Count, .counter = "n", .value = 1},
      {.ticks = 5, .then = {{.verb = Verb::Recall, .group = "spare"}}}};
  scene.fly(0, {600, 100});
  scene.set_off("fireball", {1700, 90}, 0);
  scene.set_off("cascade", {1800, 150}, 0);
  scene.run(2);
  return scene.world();
}

Thing& row_of(State& state, const World& world, std::string_view kind) {
  return *std::ranges::find_if(
      state.things, [&](const Thing& thing) { return thing.exists() && world.kind_of(thing).name == kind; });
}

std::string refusal_of(auto&& forge) {
  const World world = settled_world(Ruleset::Classic);
  State state = world.state();
  forge(state, world);
  try {
    restore(world.stage, state);
    return "none";
  } catch (const InvalidData& error) {
    return error.what();
  }
}

TEST(Snapshot, OneThatIsSoundIsRestoredAsItWas) {
  const World world = settled_world(Ruleset::Fair);
  ASSERT_GE(std::ranges::count_if(world.things, [](const Thing& row) { return row.exists() && row.asleep; }),
            4);
  EXPECT_EQ(restore(world.stage, world.state()).state(), world.state());
}

TEST(Snapshot, TwoThingsThatTouchCannotBothBeAsleep) {
  const World world = settled_world(Ruleset::Fair);
  State state = world.state();
  Thing& tank = row_of(state, world, "tank");
  tank.set_position(row_of(state, world, "hangar").position());
  ASSERT_TRUE(tank.asleep);
  TestWorld scene(restore(world.stage, state));
  scene.run();
  EXPECT_FALSE(scene.is_alive(tank.id));
}

TEST(Snapshot, TheIdOfAMemberThatIsLongGoneMayHaveComeRoundToAnotherKind) {
  const World world =
      make_world(make_stage(make_setup(mission::load_builtin("flags").mission, Ruleset::Fair, 2, 1)));
  State state = world.state();
  state.members.at(0).thing = state.seats[0].plane;
  EXPECT_EQ(thing_of_member(restore(world.stage, state), 0), nullptr);
}

TEST(Snapshot, WhatTheRulesRelyOnIsRefusedByName) {
  EXPECT_THAT(refusal_of([](State& state, const World& world) {
                row_of(state, world, "ox").picture =
                    world.stage->kinds[world.stage->find_kind("boss")].picture(0);
              }),
              HasSubstr("picture is not one of its kind's"));
  EXPECT_THAT(refusal_of([](State& state, auto&) { state.things[4].rank = state.things[5].rank; }),
              HasSubstr("two things have one rank"));
  EXPECT_THAT(refusal_of([](State& state, auto&) { --state.next_rank; }), HasSubstr("yet to be given"));
  EXPECT_THAT(refusal_of([](State& state, auto&) { --state.last_link; }), HasSubstr("after the last link"));
  EXPECT_THAT(refusal_of([](State& state, auto&) { ++state.holdings[2]; }), HasSubstr("/holdings"));
  EXPECT_THAT(refusal_of([](State& state, auto&) { ++state.bonus_counters[0]; }),
              HasSubstr("/bonus_counters"));
  EXPECT_THAT(refusal_of([](State& state, auto&) { state.ground[50] = 99; }), HasSubstr("higher than"));
  EXPECT_THAT(refusal_of([](State& state, auto&) { state.winners = SeatSet::of(0); }),
              HasSubstr("not ended"));
  EXPECT_THAT(refusal_of([](State& state, auto&) { state.tallies[0].reached = {3}; }), HasSubstr("/tallies"));
  EXPECT_THAT(refusal_of([](State& state, const World& world) {
                state.explosions[0].type = world.stage->find_explosion("blast");
              }),
              HasSubstr("takes no time"));
  EXPECT_EQ(refusal_of([](State& state, auto&) { state.broken_walls = {0}; }), "none");
  for (const std::vector<int>& walls : {std::vector{1}, {2}, {0, 0}}) {
    EXPECT_THAT(refusal_of([&](State& state, auto&) { state.broken_walls = walls; }),
                HasSubstr("/broken_walls"));
  }
}

TEST(Snapshot, HoldsNothingThatItsVersionDoesNotHash) {
  TestWorld scene;
  State state = scene.world().state();
  state.seats[0].protection = 100;
  EXPECT_THROW(restore(scene.world().stage, state), InvalidData);
}

TEST(Snapshot, AMemberCannotClaimAThingThatIsYetToBeMade) {
  const World world = settled_world(Ruleset::Fair);
  State state = world.state();
  state.members[1].thing = {static_cast<std::uint32_t>(state.things.size())};
  TestWorld scene(restore(world.stage, state));
  scene.run(4, {input::kGun});
  ASSERT_NE(scene.world().find(state.members[1].thing), nullptr);
  EXPECT_THAT(scene.events(EventType::Recall), IsEmpty());
}

class Forger {
 public:
  // Changes one thing in it, at any depth.
  template <typename T>
  void forge(T& value) {
    if constexpr (Record<T>) {
      with_any_field<T>([&](auto member) { forge(value.*member); });
    } else if constexpr (List<T>) {
      if (value.empty() || draw(16) == 0)
        value.push_back(value.empty() ? typename T::value_type{} : value[draw(value.size())]);
      else if (draw(16) == 0)
        value.pop_back();
      else
        forge(value[draw(value.size())]);
    } else if constexpr (std::is_same_v<T, Fixed>) {
      value = draw(2) == 0 ? value + Fixed::of(draw(9) - 4) : Fixed::of(draw(2400) - 200);
    } else if constexpr (std::is_class_v<T>) {
      auto& [number] = value;
      forge(number);
    } else {
      const auto was = static_cast<std::int64_t>(value);
      value = static_cast<T>(std::array<std::int64_t, 4>{was + 1, was - 1, draw(16), draw(40'000)}[draw(4)]);
    }
  }

  // Numbers at random are mostly refused. What is true of another thing passes more checks.
  void forge_things(State& state) {
    Thing& thing = state.things[draw(state.things.size())];
    const Thing other = state.things[draw(state.things.size())];
    if (const int way = draw(3); way == 0)
      thing.set_position(other.position());
    else if (way == 1)
      with_any_field<Thing>([&](auto member) { thing.*member = other.*member; });
    else
      forge(thing);
    thing.asleep |= draw(4) == 0;
  }

  int draw(std::size_t choices) { return static_cast<int>(random_() % choices); }

 private:
  template <typename T>
  void with_any_field(auto&& use) {
    int count = 0;
    T::fields([&](std::string_view /*name*/, auto /*member*/, FieldInfo /*info*/) { ++count; });
    int chosen = draw(count);
    T::fields([&](std::string_view /*name*/, auto member, FieldInfo /*info*/) {
      if (chosen-- == 0) use(member);
    });
  }

  std::mt19937 random_{1984};
};

// Two forged worlds have one hash if they differ only in what is asleep, so they must play alike. This
// build's `step` also asserts that the table, the blockmap and the hash agree.
TEST_P(BothRulesets, AForgedSnapshotIsRefusedOrPlaysAsIfAllWereAwake) {
  const World world = settled_world(GetParam());
  const std::array<Input, 2> inputs{input::kGun | input::kBomb, input::kThrottleUp};
  Forger forger;
  Scratch scratch;
  Events events;
  Events awake_events;
  int played = 0;
  for (int trial = 0; trial < 800; ++trial) {
    State state = world.state();
    for (int changes = forger.draw(2); changes >= 0; --changes) forger.forge_things(state);
    if (forger.draw(2) == 0) forger.forge(state);
    World restored;
    try {
      restored = restore(world.stage, state);
    } catch (const InvalidData&) {
      continue;
    }
    ++played;
    World awake = restored;
    for (int tick = 0; tick < 3; ++tick) {
      wake_all(awake);
      step(restored, inputs, {}, scratch, events);
      step(awake, inputs, {}, scratch, awake_events);
      ASSERT_EQ(state_hash(restored), state_hash(awake)) << "trial " << trial;
      ASSERT_EQ(events, awake_events) << "trial " << trial;
    }
  }
  EXPECT_GT(played, 200);
}

}  // namespace
}  // namespace sortie::sim
