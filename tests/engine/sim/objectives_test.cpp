// Zones, counters, triggers and pickups, and what happens when two planes reach one on the same tick.
#include "sim/world/objectives.h"

#include <vector>

#include "fixtures.h"
#include "sim/mission/validate.h"
#include "sim/objectives/objectives.h"
#include "sim/world/hash.h"

namespace sortie::sim {
namespace {

constexpr int kLift = 90;
constexpr Pixel kMiddle{1000, 126};  // of a flag placed at kFlagX
constexpr int kFlagX = 994;

// With a flag that floats in the middle of the map, and a zone "base" over each runway.
TestWorld flag_game(Ruleset ruleset = Ruleset::Fair, int seats = 2) {
  TestWorld scene(ruleset, seats);
  Mission& mission = scene.mission();
  mission.game.mode = Mode::Teams;
  mission.sprites.push_back({"square", {{std::vector<std::string>(12, std::string(12, kWhitePixel))}}});
  mission.kinds.push_back({.name = "banner",
                           .sprite = "square",
                           .floats = true,
                           .solid = false,
                           .shootable = false,
                           .pickup = Pickup::Carry,
                           .return_delay = 20});
  mission.things = {{.kind = "banner", .x = kFlagX, .lift = kLift, .group = "flags"}};
  mission.zones = {{.name = "base", .left = 200, .right = 300, .side = 1},
                   {.name = "base", .left = 1700, .right = 1800, .side = 2},
                   {.name = "middle", .left = 900, .right = 1099}};
  mission.counters = {{.name = "n"}};
  return scene;
}

Action count_by(int amount) { return {.verb = Verb::Count, .amount = amount, .counter = "n"}; }
Action on_flags(Verb verb) { return {.verb = verb, .group = "flags"}; }
const Action kWin{.verb = Verb::Win};

const Thing& flag_of(TestWorld& scene) { return scene[scene.world().members[0].thing]; }
int count_for(TestWorld& scene, int seat) { return count_of(scene.world(), 0, seat); }

// After one move each is `gap` from the flag, on its own side.
void converge(TestWorld& scene, int left_gap, int right_gap) {
  scene.fly(0, {kMiddle.x - left_gap - 4, kMiddle.y}, kRight);
  scene.fly(1, {kMiddle.x + right_gap + 4, kMiddle.y}, kLeft);
}

std::vector<EventType> types_in(const std::vector<TestWorld::Logged>& events) {
  std::vector<EventType> types;
  std::ranges::transform(events, std::back_inserter(types), &Event::type);
  return types;
}

TEST_P(BothRulesets, ACaptureIsTracedBackToThePickup) {
  TestWorld scene = flag_game(GetParam());
  scene.mission().triggers = {
      {.on = Condition::Enter,
       .zone = "base",
       .carrying = "flags",
       .then = {count_by(1), {.verb = Verb::Score, .amount = 300}, {.verb = Verb::Recall}}},
      {.on = Condition::Count, .counter = "n", .value = 1, .then = {kWin}}};
  const Vector home = flag_of(scene).position();
  scene.fly(0, kMiddle);
  scene.run();
  ASSERT_EQ(cargo_of(scene.world(), 0), &flag_of(scene));
  scene.fly(0, {1750, 120});
  scene.run();
  EXPECT_EQ(count_for(scene, 0), 0) << "that is the other side's base";
  scene.fly(0, {250, 120});
  scene.run();
  EXPECT_THAT(scene.scores(), ElementsAre(300, 0));
  EXPECT_EQ(flag_of(scene).position(), home);
  EXPECT_EQ(cargo_of(scene.world(), 0), nullptr);
  EXPECT_EQ(scene.world().ending, Ending::Objective);
  EXPECT_EQ(scene.world().winners, SeatSet::of(0));
  using enum EventType;
  EXPECT_THAT(types_in(scene.history(scene.events(End).at(0))),
              ElementsAre(End, Trigger, Count, Trigger, Carry));
}

TEST(Pickups, ACarrierWhoIsShotDownDropsItAndItReturnsLater) {
  TestWorld scene = flag_game();
  scene.mission().triggers = {{.on = Condition::Drop, .group = "flags", .then = {count_by(1)}}};
  const Vector home = flag_of(scene).position();
  scene.fly(0, kMiddle);
  scene.run();
  scene.fly(0, {600, 120});
  scene.put("bomb", {604, 120}, {}, 1);
  scene.run(20);
  EXPECT_EQ(count_for(scene, 0), 1);
  EXPECT_THAT(types_in(scene.history(scene.events(EventType::Release).at(0))), Contains(EventType::Kill));
  EXPECT_NEAR(flag_of(scene).x.whole(), 600, 8);
  scene.run();
  EXPECT_EQ(flag_of(scene).position(), home);
}

TEST(Pickups, TheNearerPlaneCarriesAndTwoThatAreEquallyNearDoNot) {
  const auto carrier = [](Ruleset ruleset, int left_gap, int right_gap) {
    TestWorld scene = flag_game(ruleset);
    converge(scene, left_gap, right_gap);
    scene.run();
    return flag_of(scene).seat;
  };
  EXPECT_EQ(carrier(Ruleset::Fair, 10, 11), 0);
  EXPECT_EQ(carrier(Ruleset::Fair, 11, 10), 1);
  EXPECT_EQ(carrier(Ruleset::Fair, 11, 11), kNone);
  EXPECT_EQ(carrier(Ruleset::Classic, 11, 10), 0);
}

TEST(Pickups, AllWhoTouchAThingCollectIt) {
  TestWorld scene = flag_game();
  scene.kind("banner").pickup = Pickup::Collect;
  scene.mission().triggers = {{.on = Condition::Collect,
                               .kind = "banner",
                               .then = {{.verb = Verb::Score, .amount = 100},
                                        {.verb = Verb::Refit, .amount = 2, .store = Store::Bombs}}}};
  converge(scene, 10, 12);
  scene.seat(0).bombs = 0;
  scene.seat(1).bombs = 4;
  scene.run();
  EXPECT_THAT(scene.scores(), ElementsAre(50, 50));
  EXPECT_EQ(scene.seat(0).bombs, 2);
  EXPECT_EQ(scene.seat(1).bombs, kFullRack);
  EXPECT_EQ(living_member(scene.world(), 0), nullptr);
}

TEST(Pickups, APlaneThatMayNotTakeASolidOneDestroysItUnharmed) {
  TestWorld scene = flag_game();
  Kind& kind = scene.kind("banner");
  kind.solid = kind.shootable = true;
  kind.takers = Takers::Enemies;
  scene.mission().things[0].side = 1;
  const ThingId plane = scene.fly(0, {kMiddle.x - 4, kMiddle.y});
  scene.run();
  EXPECT_TRUE(scene.is_alive(plane));
  EXPECT_THAT(scene.events(EventType::Kill), SizeIs(1));
  EXPECT_THAT(scene.events(EventType::Carry), IsEmpty());
}

TEST(Triggers, TwoWhoFinishOnOneTickDrawUnlessHitsGoInTurn) {
  for (const Ruleset ruleset : {Ruleset::Fair, Ruleset::Classic}) {
    TestWorld scene = flag_game(ruleset);
    scene.mission().triggers = {{.on = Condition::Enter, .zone = "middle", .times = 1, .then = {kWin}}};
    converge(scene, 50, 70);
    scene.run();
    EXPECT_EQ(scene.world().ending, Ending::Objective);
    EXPECT_EQ(scene.world().winners, ruleset == Ruleset::Fair ? SeatSet{} : SeatSet::of(0));
  }
}

TEST(Triggers, ATeamThatWinsAndLosesAtOnceHasLost) {
  TestWorld scene = flag_game();
  scene.mission().triggers = {{.on = Condition::Time, .side = 1, .then = {kWin, {.verb = Verb::Lose}}}};
  scene.run();
  EXPECT_EQ(scene.world().winners, SeatSet::of(1));
}

TEST(Triggers, GatesCountOnlyInOrderAndOnceForEachEntry) {
  TestWorld scene = flag_game();
  scene.mission().counters[0].scope = Scope::Seat;
  scene.mission().triggers = {
      {.on = Condition::Enter, .zone = "middle", .counter = "n", .value = 1, .then = {count_by(10)}},
      {.on = Condition::Enter, .zone = "base", .then = {count_by(1)}}};
  const auto visit = [&](int x) {
    scene.fly(0, {x, 170});
    scene.run(3);
    return count_for(scene, 0);
  };
  EXPECT_EQ(visit(950), 0);
  EXPECT_EQ(visit(250), 1);
  EXPECT_EQ(visit(950), 11);
  EXPECT_EQ(visit(250), 12);
  EXPECT_EQ(count_for(scene, 1), 0);
}

TEST(Triggers, AZoneIsHeldOnlyWhileOneTeamIsAloneInIt) {
  TestWorld scene = flag_game(Ruleset::Fair, 3);
  scene.mission().triggers = {{.on = Condition::Hold, .ticks = 4, .zone = "middle", .then = {count_by(1)}}};
  scene.fly(0, {910, 170});
  scene.fly(2, {910, 80});
  scene.run(11);
  EXPECT_EQ(count_for(scene, 0), 2) << "once for the side, however many hold it";
  scene.fly(1, {1090, 60}, kLeft);
  scene.run(8);
  EXPECT_EQ(count_for(scene, 0), 2);
  EXPECT_EQ(scene.world().holds[2], Hold{});
}

TEST(Triggers, WavesAreSpawnedFromReserveAndCleared) {
  TestWorld scene = flag_game();
  scene.mission().things = {{.kind = "hangar", .x = 500, .side = 2, .group = "flags", .reserve = true},
                            {.kind = "walker", .x = 1400, .side = 2, .group = "flags", .reserve = true}};
  scene.mission().triggers = {
      {.on = Condition::Time, .ticks = 2, .every = 10, .then = {on_flags(Verb::Spawn)}},
      {.on = Condition::Time, .ticks = 15, .then = {on_flags(Verb::Detonate)}},
      {.on = Condition::Clear, .group = "flags", .then = {count_by(1)}}};
  scene.run();
  EXPECT_EQ(scene.count("walker"), 0);
  scene.run(13);
  EXPECT_EQ(scene.count("walker"), 1) << "one that lives is not spawned again";
  EXPECT_EQ(scene.world().holdings[2], 1);
  EXPECT_EQ(count_for(scene, 0), 0);
  scene.run();
  EXPECT_EQ(count_for(scene, 0), 1);
  EXPECT_THAT(scene.scores(), Each(0));
  scene.run(7);
  EXPECT_EQ(scene.world().holdings[2], 1);
  EXPECT_EQ(scene.count("hangar"), 1) << "its ruin is cleared away";
}

TEST(Triggers, AConvoyScoresForItsSideAndLeavesAtItsGate) {
  TestWorld scene = flag_game();
  scene.kind("walker").fire_period = 0;
  scene.mission().things = {{.kind = "walker", .x = 1660, .side = 2, .alert = true, .group = "flags"}};
  scene.mission().triggers = {{.on = Condition::Enter,
                               .zone = "base",
                               .group = "flags",
                               .then = {count_by(1), {.verb = Verb::Remove}}}};
  scene.run(40);
  EXPECT_EQ(count_for(scene, 1), 1);
  EXPECT_EQ(count_for(scene, 0), 0);
  EXPECT_EQ(scene.count("walker"), 0);
}

TEST(Triggers, DestroyingYourOwnEarnsNothing) {
  for (const int seat : {0, 1}) {
    TestWorld scene = flag_game();
    scene.mission().triggers = {{.on = Condition::Destroy, .kind = "tent", .then = {count_by(1)}}};
    scene.stand("tent", 500, 1);
    scene.put("bomb", {508, kStanding - 2}, {}, seat);
    scene.run();
    EXPECT_THAT(scene.events(EventType::Trigger), SizeIs(1));
    EXPECT_EQ(count_for(scene, seat), seat);
  }
}

TEST(Triggers, ACounterThatFallsToItsValueLosesTheGame) {
  for (const Scope scope : {Scope::Match, Scope::Side}) {
    TestWorld scene = flag_game();
    scene.mission().counters = {{.name = "n", .scope = scope, .start = 3}};
    scene.mission().triggers = {{.on = Condition::Time, .every = 1, .side = 1, .then = {count_by(-2)}},
                                {.on = Condition::Count, .counter = "n", .then = {{.verb = Verb::Lose}}}};
    scene.run();
    EXPECT_FALSE(scene.world().over());
    scene.run();
    EXPECT_EQ(scene.world().ending, Ending::Defeat);
    EXPECT_EQ(scene.world().winners, scope == Scope::Match ? SeatSet{} : SeatSet::of(1));
  }
}

TEST(Triggers, ACounterThatALimitHoldsBackFiresOnTheNextTick) {
  TestWorld scene = flag_game();
  scene.mission().counters = {{.name = "n", .scope = Scope::Match}};
  scene.mission().triggers = {{.on = Condition::Time, .then = {count_by(1)}}};
  for (int value = 1; value <= kMaxTriggerRounds; ++value) {
    scene.mission().triggers.push_back(
        {.on = Condition::Count, .counter = "n", .value = value, .then = {count_by(1)}});
  }
  scene.run();
  EXPECT_EQ(count_for(scene, 0), kMaxTriggerRounds);
  scene.run();
  EXPECT_EQ(count_for(scene, 0), kMaxTriggerRounds + 1);
}

TEST_P(BothRulesets, ACounterLetsBothOfTwoPlanesThroughOnlyIfTheyGoTogether) {
  TestWorld scene = flag_game(GetParam());
  scene.mission().things.clear();
  scene.mission().counters = {{.name = "n", .scope = Scope::Match}};
  scene.mission().triggers = {{.on = Condition::Enter,
                               .zone = "middle",
                               .counter = "n",
                               .then = {count_by(1), {.verb = Verb::Score, .amount = 10}}}};
  converge(scene, 50, 50);
  scene.run();
  EXPECT_THAT(scene.scores(), testing::UnorderedElementsAre(10, GetParam() == Ruleset::Fair ? 10 : 0));
}

TEST(Triggers, AThingThatIsReplacedAsItIsDestroyedStillCountsForItsGroup) {
  TestWorld scene = flag_game();
  scene.mission().kinds.back().pickup = Pickup::None;
  scene.mission().triggers = {
      {.on = Condition::Time, .then = {on_flags(Verb::Detonate), on_flags(Verb::Spawn)}},
      {.on = Condition::Destroy, .group = "flags", .then = {{.verb = Verb::Win, .side = 1}}}};
  scene.run();
  EXPECT_EQ(scene.world().winners, SeatSet::of(0));
}

TEST(Triggers, EntriesThatALimitHoldsBackAreFoundAgain) {
  TestWorld scene;
  scene.mission().limits.trigger_work = 10;
  scene.mission().zones = {{.name = "all", .right = TestWorld::kWidth}};
  scene.mission().triggers.assign(2, {.on = Condition::Enter, .zone = "all"});
  scene.run(2);
  EXPECT_THAT(scene.events(EventType::Limit), AllOf(SizeIs(2), Each(Field(&Event::amount, 4))));
}

TEST(Triggers, ALoopIsStoppedByTheLimitsOnRoundsAndWork) {
  const auto firings = [](int work) {
    TestWorld scene = flag_game();
    scene.mission().limits.trigger_work = work;
    scene.mission().counters = {{.name = "n", .scope = Scope::Match}};
    scene.mission().triggers = {{.on = Condition::Time, .then = {count_by(1)}},
                                {.on = Condition::Count, .counter = "n", .value = 1, .then = {count_by(-2)}},
                                {.on = Condition::Count, .counter = "n", .value = -1, .then = {count_by(2)}}};
    scene.run();
    EXPECT_THAT(scene.events(EventType::Limit),
                ElementsAre(Field(&Event::number, static_cast<int>(LimitMet::TriggerWork))));
    return std::ssize(scene.events(EventType::Trigger));
  };
  EXPECT_EQ(firings(Limits{}.trigger_work), kMaxTriggerRounds);
  EXPECT_EQ(firings(100), 2);
}

TEST(Snapshots, OfObjectivesPlayOnAlikeAndAreChecked) {
  TestWorld scene = flag_game();
  scene.mission().triggers = {{.on = Condition::Enter, .zone = "middle", .then = {count_by(1)}}};
  scene.fly(0, kMiddle);
  scene.run();
  const World& world = scene.world();
  TestWorld copy(restore(world.stage, world.state()));
  const auto refused = [&](auto spoil) {
    State state = world.state();
    spoil(state);
    EXPECT_THROW(restore(world.stage, state), InvalidData);
  };
  refused([](State& state) { state.tallies.pop_back(); });
  refused([](State& state) { state.members.clear(); });
  refused([](State& state) { state.holds[0].team = SeatSet::of(9); });
  refused([](State& state) { state.seats[0].cargo = {}; });
  refused([](State& state) { state.seats[1].cargo = state.seats[0].plane; });
  scene.run(5);
  copy.run(5);
  EXPECT_EQ(state_hash(copy.world()), state_hash(world));
  EXPECT_EQ(count_for(copy, 0), 1);
}

}  // namespace
}  // namespace sortie::sim
