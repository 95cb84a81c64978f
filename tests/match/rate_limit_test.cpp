// What clients can make a match do is bounded, however many connections they use.
#include <gmock/gmock.h>

#include "fake_network.h"
#include "support/test_world.h"
#include "view/view.h"

namespace sortie::match {
namespace {

TEST(RateLimits, ChatIsNotRenewedByConnectingAgainAndSpectatorsCannotUseUpAPlayers) {
  FakeNetwork network(settings_for({}));
  const Probe& player = network.probe("role: ROLE_PLAYER");
  for (int visit = 0; visit < 30; ++visit) {
    const Probe& spectator = network.probe("role: ROLE_SPECTATOR");
    network.send(spectator, "say { text: 'noise' }");
    network.match.drop(spectator);
  }
  network.send(player, "say { text: 'hello' }");
  EXPECT_EQ(player.all(v1::Envelope::kSaid).size(), 21);
  EXPECT_EQ(player.last(v1::Envelope::kSaid).said().text(), "hello");
}

TEST(RateLimits, SpectatorsTakeTurnsForKeyframesAndAPlayerDoesNotWaitForThem) {
  FakeNetwork network(settings_for({}));
  std::vector<const Probe*> spectators(30);
  for (const Probe*& spectator : spectators) {
    spectator = &network.probe("role: ROLE_SPECTATOR");
    network.send(*spectator, "resync {}");
  }
  const auto is_served = [](const Probe* probe) { return probe->all(v1::Envelope::kKeyframe).size() == 2; };
  const Probe& player = network.probe("role: ROLE_PLAYER");
  network.send(player, "resync {}");
  EXPECT_TRUE(is_served(&player));
  EXPECT_EQ(std::ranges::count_if(spectators, is_served), 20);
  network.run_for(500ms);
  EXPECT_EQ(std::ranges::count_if(spectators, is_served), 30);
}

TEST(RateLimits, AfterTwentyStartsARematchWaitsForASecond) {
  FakeNetwork network(settings_for({.choices = {.ticks = 1}, .seats = 1, .pacing = wire::Pacing::Lockstep}));
  const Probe& player = network.probe("role: ROLE_PLAYER");
  for (int round = 0; round < 30; ++round) {
    network.send(player, "control { tick: 0 }");
    network.send(player, "rematch {}");
  }
  EXPECT_EQ(player.all(v1::Envelope::kFinish).size(), 20);
  network.run_for(1s);
  EXPECT_EQ(player.all(v1::Envelope::kFinish).size(), 21);
}

TEST(RateLimits, OnlyTheFirstOfATicksHugeBurstsAreDrawn) {
  support::TestWorld scene;
  scene.explosion("huge").style = sim::Style::Burst;
  scene.explosion("huge").burst = {.radius = 32};
  for (int x = 500; x < 550; ++x) scene.set_off("huge", {x, 120});
  sim::Scratch scratch;
  sim::Events events;
  sim::step(scene.world(), {}, {}, scratch, events);
  v1::SealedTick tick;
  view::write_explosions(scene.world(), events, tick);
  ASSERT_EQ(tick.explosions_size(), 2);
  EXPECT_EQ(tick.explosions(1).frames_size(), 64);
}

}  // namespace
}  // namespace sortie::match
