// Whole matches with random pilots, held to the promises that the rest of the project is built on.
#include <numeric>
#include <random>

#include "fixtures.h"
#include "sim/core/random.h"
#include "sim/world/hash.h"
#include "sim/world/table.h"

namespace sortie::sim {
namespace {

constexpr int kMeleeSeats = 6;
constexpr int kMeleeTicks = 150;

// Every condition and every action but the two that end the game.
void add_objectives(Mission& mission) {
  mission.kinds.push_back({.name = "sack",
                           .sprite = "crate",
                           .floats = true,
                           .solid = false,
                           .pickup = Pickup::Carry,
                           .return_delay = 9});
  mission.kinds.push_back({.name = "coin", .sprite = "crate", .floats = true, .pickup = Pickup::Collect});
  for (int index = 0; index < 12; ++index) {
    mission.things.push_back({.kind = index % 2 == 0 ? "sack" : "coin",
                              .x = 60 + 34 * index,
                              .lift = 70 + index % 3 * 30,
                              .group = "loot"});
  }
  mission.things.push_back({.kind = "barrel", .x = 20, .group = "decoy"});
  mission.zones = {{.name = "west", .right = 200}, {.name = "west", .left = 150, .right = 300, .side = 2}};
  mission.counters = {{.name = "n"}};
  const Action count{.verb = Verb::Count, .counter = "n"};
  mission.triggers = {
      {.on = Condition::Time, .every = 2, .then = {{.verb = Verb::Detonate, .group = "decoy"}}},
      {.on = Condition::Time, .every = 2, .then = {{.verb = Verb::Spawn, .group = "decoy"}}},
      {.on = Condition::Enter, .zone = "west", .carrying = "loot", .then = {count, {.verb = Verb::Recall}}},
      {.on = Condition::Hold, .zone = "west", .then = {{.verb = Verb::Score, .amount = 6}}},
      {.on = Condition::Collect, .then = {count, {.verb = Verb::Refit}}},
      {.on = Condition::Drop, .then = {{.verb = Verb::Remove}}},
      {.on = Condition::Destroy, .then = {count}},
      {.on = Condition::Clear, .group = "decoy", .then = {{.verb = Verb::Message, .text = "gone"}}},
      {.on = Condition::Count,
       .counter = "n",
       .value = 2,
       .then = {{.verb = Verb::Count, .amount = -2, .counter = "n"},
                {.verb = Verb::Spawn, .group = "loot"}}}};
}

// A small map packed with every kind and every explosion, with the planes starting above it.
Setup melee(Ruleset ruleset, std::uint64_t seed) {
  TestWorld scene;
  Mission& mission = scene.mission();
  mission.ground.resize(520);
  mission.runways = {{.x = 100, .side = 1}, {.x = 400, .faces_left = true, .side = 2}};
  mission.walls = {{260, 0, 260, 70, true}};
  mission.game = {.seeded_start = true, .level = 2, .missiles = true, .wounded = true};
  scene.kind("bomb").explosions = {"debris", "blast", "fireball"};
  scene.kind("missile").explosions = {"burst", "cascade"};
  scene.kind("barrel").fuse = static_cast<int>(seed % 2);
  const std::array kinds{"barrel", "walker", "plant",   "hangar", "ox",
                         "crate",  "barrel", "balloon", "flock",  "boss"};
  for (int index = 0; index < 30; ++index) {
    mission.things.push_back({.kind = kinds[index % kinds.size()],
                              .x = random_between(140, 370, seed, {index}),
                              .side = index % 3,
                              .territory_right = 400});
  }
  if (seed > 3) add_objectives(mission);
  return make_setup(mission, ruleset, kMeleeSeats, seed);
}

// They depend on where the plane is, so they follow a pilot through a change of seat.
std::vector<Input> random_inputs(const World& world) {
  std::vector<Input> inputs;
  for (const Seat& seat : world.seats) {
    const Thing& plane = *world.find(seat.plane);
    const std::uint64_t bits = random_bits(world.tick, {plane.x.raw, plane.y.raw});
    inputs.push_back(
        static_cast<Input>((bits & bits >> 16 & input::kPlayerBits & ~input::kGiveUp) | input::kThrottleUp));
  }
  return inputs;
}

struct Played {
  World world;
  Events events;
  Trace trace;
};

Played play(World world, const Schedule& schedule = {}) {
  static Scratch scratch;
  Played played{std::move(world)};
  step(played.world, random_inputs(played.world), schedule, scratch, played.events, &played.trace);
  return played;
}

Schedule shuffle_everything(const Played& natural, std::mt19937& random) {
  Schedule schedule;
  for (const Choice& choice : natural.trace.choices) {
    std::vector<int> permutation(choice.items.size());
    std::iota(permutation.begin(), permutation.end(), 0);
    std::ranges::shuffle(permutation, random);
    schedule.push_back({natural.events.tick(), choice.point, choice.occurrence, permutation});
  }
  return schedule;
}

// Calls `check(before, natural)` for every tick of a few matches.
void for_each_melee_tick(Ruleset ruleset, auto&& check) {
  for (std::uint64_t seed = 1; seed <= 6 && !::testing::Test::HasFailure(); ++seed) {
    World world = make_world(make_stage(melee(ruleset, seed)));
    for (int tick = 0; tick < kMeleeTicks && !::testing::Test::HasFailure(); ++tick) {
      SCOPED_TRACE("seed " + std::to_string(seed) + ", tick " + std::to_string(tick));
      Played natural = play(world);
      check(world, natural);
      world = std::move(natural.world);
    }
  }
}

TEST(Fair, ShufflingEveryPointOfOrderGivesTheSameHashAndEvents) {
  std::mt19937 random(1984);
  std::array<int, kCountOf<ChoicePoint>> shuffled{};
  for_each_melee_tick(Ruleset::Fair, [&](const World& before, const Played& natural) {
    const Schedule schedule = shuffle_everything(natural, random);
    const Played other = play(before, schedule);
    EXPECT_EQ(state_hash(other.world), state_hash(natural.world));
    EXPECT_TRUE(other.events == natural.events);
    EXPECT_TRUE(other.world.state() == natural.world.state());
    for (const Reordering& entry : schedule) ++shuffled[static_cast<int>(entry.point)];
  });
  EXPECT_THAT(shuffled, Each(::testing::Gt(100)));
}

TEST(Classic, ShufflingAnyOnePointOfOrderCanChangeHealthOrCourses) {
  const auto outcome = [](const World& world) {
    std::vector<int> values;
    values.reserve(world.things.size());
    for (const Thing& thing : world.things)
      values.push_back(thing.exists() ? thing.health + thing.vx.raw : 0);
    std::ranges::sort(values);
    return values;
  };
  std::mt19937 random(1984);
  std::array<int, kCountOf<ChoicePoint>> changed{};
  for_each_melee_tick(Ruleset::Classic, [&](const World& before, const Played& natural) {
    for (std::size_t point = 0; point < changed.size(); ++point) {
      Schedule schedule = shuffle_everything(natural, random);
      std::erase_if(schedule,
                    [&](const Reordering& entry) { return entry.point != static_cast<ChoicePoint>(point); });
      changed[point] += outcome(play(before, schedule).world) != outcome(natural.world) ? 1 : 0;
    }
  });
  EXPECT_THAT(changed, Each(::testing::Gt(0)));
}

TEST_P(BothRulesets, WakingEverythingChangesNothing) {
  int sleepers = 0;
  for_each_melee_tick(GetParam(), [&](World before, const Played& natural) {
    sleepers += static_cast<int>(std::ranges::count_if(
        before.things, [](const Thing& thing) { return thing.exists() && thing.asleep; }));
    wake_all(before);
    const Played awake = play(before);
    EXPECT_EQ(state_hash(awake.world), state_hash(natural.world));
    EXPECT_TRUE(awake.events == natural.events);
  });
  EXPECT_GT(sleepers, 1000);
}

TEST_P(BothRulesets, ARestoredStatePlaysTheSameAndTheKeptHashIsTheFullHash) {
  for_each_melee_tick(GetParam(), [&](const World& before, const Played& natural) {
    EXPECT_EQ(state_hash(natural.world), full_hash(natural.world));
    const Played restored = play(restore(before.stage, before.state()));
    EXPECT_TRUE(restored.world.state() == natural.world.state());
    EXPECT_TRUE(restored.events == natural.events);
  });
}

TEST(Custom, ARestoredStatePlaysTheSameWithAnyOneSwitchTurned) {
  for (std::size_t which = 0; which < 2 * kCountOf<Switch>; ++which) {
    const bool on = which % 2 == 0;
    auto setup = melee(on ? Ruleset::Fair : Ruleset::Classic, 2);
    setup.mission.switches = {{static_cast<Switch>(which / 2), on}};
    World world = make_world(make_stage(setup));
    Scratch scratch;
    Events events;
    for (int tick = 0; tick < 60; ++tick) {
      const Played restored = play(restore(world.stage, world.state()));
      step(world, random_inputs(world), {}, scratch, events);
      ASSERT_EQ(state_hash(restored.world), state_hash(world))
          << name_of(static_cast<Switch>(which / 2)) << on;
    }
  }
}

TEST_P(BothRulesets, CausesComeBeforeTheirEffects) {
  for_each_melee_tick(GetParam(), [&](const World& /*before*/, const Played& natural) {
    for (int index = 0; index < natural.events.size(); ++index)
      for (const EventId cause : natural.events.causes(index)) EXPECT_LT(cause, natural.events.id(index));
  });
}

TEST(Schedule, WhatIsNotAPermutationOfTheWholeListIsIgnored) {
  const World world = make_world(make_stage(melee(Ruleset::Classic, 1)));
  const Played natural = play(world);
  const std::size_t movers = natural.trace.choices.at(0).items.size();
  for (const std::vector<int>& bad :
       {std::vector{1, 0}, std::vector(movers, 0), std::vector(movers, 1 << 20)}) {
    EXPECT_TRUE(play(world, {{0, ChoicePoint::Moves, 0, bad}}).world.state() == natural.world.state());
  }
}

}  // namespace
}  // namespace sortie::sim
