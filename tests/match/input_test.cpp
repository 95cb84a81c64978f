// A key's way from the player's finger to a sealed tick.
#include <vector>

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "client/keys.h"
#include "fake_network.h"
#include "match/input_queue.h"

namespace sortie::match {
namespace {

using namespace sim::input;
using testing::ElementsAre;

std::vector<sim::Input> seal_ticks(InputQueue& queue, int count) {
  std::vector<sim::Input> sealed(count);
  for (sim::Input& bits : sealed) bits = queue.seal();
  return sealed;
}

TEST(InputQueue, AMissingInputRepeatsWhatWasHeldButNoPress) {
  InputQueue queue;
  queue.add(0, kPullUp | kGun | kFlip | kBomb | kJoin | kLeave);
  queue.add(2, 0);
  EXPECT_THAT(seal_ticks(queue, 4), ElementsAre(kPullUp | kGun | kFlip | kBomb, kPullUp | kGun, 0, 0));
}

TEST(InputQueue, LatePressesAreMadeOneATickAndALateTapCounts) {
  InputQueue queue;
  seal_ticks(queue, 3);
  queue.add(0, kFlip | kPullUp);
  queue.add(1, kFlip);
  queue.add(2, 0);
  queue.add(3, kFlip);
  EXPECT_THAT(seal_ticks(queue, 4), ElementsAre(kFlip | kPullUp, kFlip, kFlip, 0));
}

TEST(InputQueue, AKeyThatWasRepeatedInPlaceOfALateInputIsNotPlayedAgain) {
  InputQueue queue;
  queue.add(0, kPullUp);
  EXPECT_THAT(seal_ticks(queue, 2), ElementsAre(kPullUp, kPullUp));
  queue.add(1, kPullUp);
  queue.add(2, 0);
  EXPECT_THAT(seal_ticks(queue, 2), ElementsAre(0, 0));
}

TEST(InputQueue, InputsAreTakenUpToTheHorizonAndNeverComeRoundAgain) {
  InputQueue queue(5);
  queue.add(5 + wire::kInputHorizonTicks - 1, kBomb);
  EXPECT_THROW(queue.add(5 + wire::kInputHorizonTicks, 0), wire::ProtocolError);
  EXPECT_EQ(std::ranges::count(seal_ticks(queue, 5 * wire::kInputHorizonTicks), kBomb), 1);
}

RC_GTEST_PROP(InputQueue, NoFlipIsLostOrDoubledHoweverLateOrOftenItsInputComes,
              (const std::vector<bool>& flips)) {
  InputQueue queue;
  std::ptrdiff_t made = 0;
  for (sim::Tick tick = 0; tick < flips.size(); ++tick) {
    queue.add(tick, flips[tick] ? kFlip : 0);
    const auto again = *rc::gen::inRange<sim::Tick>(0, tick + 1);
    queue.add(again, flips[again] ? kFlip : 0);
    made += std::ranges::count(seal_ticks(queue, *rc::gen::element(0, 1, 1, 3)), kFlip);
  }
  made += std::ranges::count(seal_ticks(queue, 2 * static_cast<int>(flips.size())), kFlip);
  RC_ASSERT(made == std::count(flips.begin(), flips.end(), true));
}

TEST(Keys, OnePressIsOneFlipAndATapShorterThanATickCounts) {
  client::Keys keys;
  keys.press(kFlip | kGun);
  keys.press(kFlip);  // The keyboard repeats.
  keys.press(kBomb);
  keys.release(kBomb);
  EXPECT_EQ(keys.take(), kFlip | kGun | kBomb);
  EXPECT_EQ(keys.take(), kGun);
  keys.release(kFlip | kGun);
  keys.tap(kFlip);
  keys.tap(kFlip);
  EXPECT_THAT((std::vector{keys.take(), keys.take(), keys.take()}), ElementsAre(kFlip, kFlip, 0));
}

TEST(Keys, PressesWithinOneTickAreEachAStepInTheirOrder) {
  client::Keys keys;
  for (const sim::Input key : {kThrottleUp, kThrottleUp, kPullUp, kThrottleDown, kThrottleUp, kPullUp}) {
    keys.press(key);
    keys.release(key);
  }
  EXPECT_THAT((std::vector{keys.take(), keys.take(), keys.take(), keys.take(), keys.take()}),
              ElementsAre(kThrottleUp | kPullUp, kThrottleUp | kPullUp, kThrottleDown, kThrottleUp, 0));
}

class RoundTrips : public testing::TestWithParam<int> {
 protected:
  FakeNetwork network{settings_for({.choices = {.seeded_start = true}, .seats = 1})};
  FakeClient& player = network.add({}, {.delay = GetParam() * 1ms / 2, .jitter = GetParam() * 1ms / 10});
};

INSTANTIATE_TEST_SUITE_P(Milliseconds, RoundTrips, testing::Values(0, 30, 100, 250, 800));

TEST_P(RoundTrips, OnceTheLineIsMeasuredInputsComeInTimeAndNoEarlierThanTheyMust) {
  network.run_for(10s);
  const std::uint32_t late_at_first = network.match.roster().places(0).late_ticks();
  network.run_for(30s);
  EXPECT_EQ(network.match.roster().places(0).late_ticks(), late_at_first);
  const int lead =
      static_cast<int>(player.client.interpolation(network.now)->to.tick - player.client.world()->tick);
  EXPECT_LE(lead, GetParam() * 3 / 2 / 100 + 2);
}

TEST_P(RoundTrips, ThePlaneAnswersWithinATickAndTheServerAgrees) {
  network.run_for(4s);
  ASSERT_TRUE(sim::under_control(player.client.interpolation(network.now)->to.plane_of(0)));
  const bool was_inverted = player.client.interpolation(network.now)->to.seats[0].inverted();
  player.client.keys().tap(kFlip);
  network.run_for(110ms);
  const sim::World predicted = player.client.interpolation(network.now)->to;
  EXPECT_NE(predicted.seats[0].inverted(), was_inverted);

  network.run_to_tick(predicted.tick);
  EXPECT_EQ(network.match.world().seats[0].inverted(), predicted.seats[0].inverted());
  EXPECT_EQ(network.match.world().plane_of(0).position(), predicted.plane_of(0).position());
}

TEST(Prediction, FiresNothing) {
  FakeNetwork network(settings_for({.seats = 1}));
  FakeClient& player = network.add({}, {.delay = 300ms});
  network.run_for(5s);
  player.client.keys().press(kGun);
  network.run_for(300ms);
  EXPECT_EQ(player.client.interpolation(network.now)->to.seats[0].rounds, sim::kFullRounds);
  EXPECT_THAT(player.ticks_of(sim::EventType::Spawn, 0), testing::IsEmpty());
  network.run_for(1s);
  EXPECT_THAT(player.ticks_of(sim::EventType::Spawn, 0), testing::Not(testing::IsEmpty()));
}

TEST(Autopilot, FliesAThinClientHomeWhileItHoldsTheKey) {
  FakeNetwork network(settings_for({.choices = {.seeded_start = true}, .seats = 1}));
  network.send(network.probe("role: ROLE_PLAYER"), "control { keys: 512 }");
  ASSERT_FALSE(network.match.world().seats[0].parked);
  network.run_until([&] { return network.match.world().seats[0].parked; });
  EXPECT_EQ(network.match.world().seats[0].deaths, 0);
}

}  // namespace
}  // namespace sortie::match
