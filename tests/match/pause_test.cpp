// A pause stops everything, and nothing that is pressed in it is played afterwards.
#include <gmock/gmock.h>

#include "fake_network.h"

namespace sortie::match {
namespace {

TEST(Pause, AClientNeitherFliesOnNorSendsKeysAheadAndAnswersAtOnceAfterwards) {
  FakeNetwork network(settings_for({.seats = 1}));
  FakeClient& ann = network.add({}, {.delay = 20ms});
  network.run_to_tick(40);
  network.admin("kind: PAUSE");
  network.run_for(10s);
  EXPECT_TRUE(ann.client.roster().paused);
  EXPECT_EQ(ann.client.interpolation(network.now).value().to.tick, 40);

  network.admin("kind: RESUME");
  network.run_to_tick(42);
  ann.client.keys().tap(sim::input::kThrottleUp);
  network.run_to_tick(44);
  EXPECT_EQ(network.match.world().seats[0].throttle, 1);
}

TEST(Pause, NoKeyThatWasHeldQueuedOrPressedInItIsPlayed) {
  for (const wire::Pacing pacing : {wire::Pacing::Realtime, wire::Pacing::Lockstep}) {
    FakeNetwork network(settings_for({.seats = 1, .pacing = pacing}));
    const Probe& ann = network.probe("role: ROLE_PLAYER subscription { inputs: true }");
    network.send(ann, "control { tick: 0 keys: 32 }");
    network.run_to_tick(1);
    network.send(ann, "control { tick: 2 keys: 256 }");
    network.admin("kind: PAUSE");
    network.send(ann, "control { tick: 0 keys: 16 }");
    network.send(ann, "control { tick: 1 keys: 1 }");
    network.run_for(1min);
    network.admin("kind: RESUME");
    network.run_for(300ms);
    const std::vector<v1::Envelope> ticks = ann.all(v1::Envelope::kTick);
    ASSERT_GE(ticks.size(), 3);
    for (std::size_t tick = 1; tick < ticks.size(); ++tick) EXPECT_EQ(ticks[tick].tick().inputs(0), 0);
  }
}

TEST(Pause, NobodyTimesOutOrForfeitsAndTheMatchIsNotGivenUp) {
  FakeNetwork network(settings_for({.choices = {.lives = 1}, .seats = 1}));
  const Probe& ann = network.person("Ann");
  network.admin("kind: START");
  network.match.drop(ann);
  network.run_for(20s);
  network.admin("kind: PAUSE");
  network.run_for(1h);
  EXPECT_EQ(network.match.time_paused(network.now), 1h);
  network.admin("kind: RESUME");
  network.run_for(9s);
  EXPECT_EQ(network.match.roster().phase(), v1::PHASE_RUNNING);
  EXPECT_EQ(network.person("Ann").seat(), 0);
}

TEST(Pause, ACountdownStandsStillAndAHostCannotUndoAnAdmins) {
  FakeNetwork network(settings_for({}));
  const Probe& ann = network.person("Ann");
  network.person("Bob");
  network.send(ann, "ready { ready: true }");
  network.run_for(1s);
  network.admin("kind: PAUSE");
  network.run_for(1h);
  network.send(ann, "order { kind: RESUME }");
  EXPECT_TRUE(ann.last(v1::Envelope::kOrderDone).order_done().refused());
  network.admin("kind: RESUME");
  EXPECT_EQ(network.match.roster().countdown() * 1ms, Lobby::kLongCountdown - 1s);
}

TEST(Pause, AHostCannotLeaveAMatchPausedForEver) {
  FakeNetwork network(settings_for({}));
  const Probe& ann = network.person("Ann");
  for (const char* message : {"order { kind: START }", "order { kind: PAUSE }", "leave {}"})
    network.send(ann, message);
  network.run_for(Timeouts{}.unvisited + 1min);
  EXPECT_TRUE(network.match.closed());
}

}  // namespace
}  // namespace sortie::match
