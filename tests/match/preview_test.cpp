// What a player is shown before the ticks are sealed, and a game with no server.
#include <gmock/gmock.h>

#include "client/practice.h"
#include "fake_network.h"
#include "recording/playback.h"
#include "sim/world/hash.h"

namespace sortie::match {
namespace {

std::ptrdiff_t count_of(const sim::World& world, sim::Category category) {
  return std::ranges::count_if(
      world.things, [&](const sim::Thing& thing) { return thing.exists() && thing.category == category; });
}

class PreviewAt : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(RoundTripMilliseconds, PreviewAt, testing::Values(0, 100, 800));

TEST_P(PreviewAt, AKeyShowsBeforeAnyTimePassesAndTheServerAgrees) {
  FakeNetwork network(settings_for({.choices = {.seeded_start = true}, .seats = 1}));
  FakeClient& player = network.add({}, {.delay = GetParam() * 1ms / 2});
  network.run_for(4s);
  const sim::World before = player.client.preview(network.now)->to;
  player.client.keys().tap(sim::input::kPullUp | sim::input::kBomb);
  const sim::World shown = player.client.preview(network.now)->to;
  EXPECT_NE(shown.plane_of(0).angle, before.plane_of(0).angle);
  EXPECT_EQ(count_of(shown, sim::Category::Bomb), count_of(before, sim::Category::Bomb) + 1);

  network.run_to_tick(shown.tick);
  EXPECT_EQ(network.match.world().seats[0], shown.seats[0]);
  EXPECT_EQ(network.match.world().plane_of(0).position(), shown.plane_of(0).position());
}

TEST_P(PreviewAt, OnlyASealedTickLosesAPlane) {
  FakeNetwork network(settings_for({.choices = {.seeded_start = true}, .seats = 1}));
  FakeClient& player = network.add({}, {.delay = GetParam() * 1ms / 2});
  network.run_for(2s);
  for (int looks = 0; sim::is_alive(player.client.world()->plane_of(0)); ++looks) {
    ASSERT_LT(looks, 2000);
    const sim::World& shown = player.client.preview(network.now)->to;
    ASSERT_TRUE(sim::is_alive(shown.plane_of(0)));
    ASSERT_EQ(count_of(shown, sim::Category::Debris), 0);
    constexpr int kStraightDown = 12;
    if (shown.plane_of(0).angle != kStraightDown) player.client.keys().tap(sim::input::kPushDown);
    network.run_for(100ms);
  }
}

TEST(Practice, ItsRecordingIsWholeAtAnyTickAndTellsThePersonFromTheBots) {
  client::Practice game({.start = sim::make_world(settings_for({.seats = 3}).stage),
                         .seat = 1,
                         .lineup = {.names = {"ace 0", "Ann", "ace 2"}}});
  for (int stretch = 0; stretch < 3; ++stretch) {
    for (int tick = 0; tick < 50; ++tick) game.step(sim::input::kGun);
    recording::Playback playback(recording::from_bytes(game.recording()));
    playback.seek_to_end();
    EXPECT_TRUE(playback.finished() && !playback.flaw());
    EXPECT_EQ(sim::state_hash(playback.world()), sim::state_hash(game.world()));
  }
  const v1::Scoreboard board = game.scoreboard();
  ASSERT_EQ(board.players_size(), 3);
  for (const v1::PlayerScore& player : board.players()) EXPECT_EQ(player.bot(), player.name() != "Ann");
  EXPECT_GT(game.world().seats[1].shots_fired, 0);
}

}  // namespace
}  // namespace sortie::match
