// A match whose ticks cost too much CPU time is slowed, and then ended. The budget here is 50 ms.
#include <gmock/gmock.h>

#include "fake_network.h"
#include "match/saving.h"

namespace sortie::match {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Overrun : public testing::Test {
 protected:
  sim::Tick ticks_in(wire::Duration time) {
    const sim::Tick before = network.match.world().tick;
    network.run_for(time);
    return network.match.world().tick - before;
  }

  FakeNetwork network{settings_for({.seats = 1}), 1, FakeNetwork::Disk::Present};
  FakeClient& ann = network.add({});
};

TEST_F(Overrun, TicksThatKeepToTheBudgetGoOnAtFullSpeed) {
  network.tick_cost = 50ms;
  network.run_to_tick(1);
  EXPECT_EQ(ticks_in(1min), 600);
  EXPECT_THAT(ann.notices, IsEmpty());
}

TEST_F(Overrun, ALongTickNowAndThenIsForgiven) {
  for (sim::Tick tick = 0; tick < 1000; tick += 50) {
    network.tick_cost = 1s;
    network.run_to_tick(tick + 1);
    network.tick_cost = 1ms;
    network.run_to_tick(tick + 50);
  }
  EXPECT_THAT(ann.notices, IsEmpty());
}

TEST_F(Overrun, AMatchIsSlowedToAQuarterOfACoreUntilItHasPaidItsDebt) {
  network.tick_cost = 100ms;
  network.run_to_tick(22);
  EXPECT_THAT(ann.notices,
              ElementsAre(HasSubstr("slowed, because its ticks cost too much: the last took 100.0 ms")));
  EXPECT_EQ(ticks_in(4s), 10);
  network.tick_cost = 1ms;
  network.run_to_tick(80);
  EXPECT_EQ(ann.notices.back(), "The match is back at full speed.");
  EXPECT_EQ(ticks_in(4s), 40);
}

TEST_F(Overrun, AMatchThatKeepsOverrunningIsEndedWithTheReasonAndRecordedWhole) {
  network.tick_cost = 150ms;
  network.run_until([&] { return ann.client.outcome().has_value(); });
  EXPECT_THAT(ann.client.outcome()->reason, HasSubstr("its ticks cost too much"));
  ASSERT_EQ(network.disk.recordings.size(), 1);
  recording::Playback playback(recording::from_bytes(network.disk.recordings[0]));
  playback.seek_to_end();
  EXPECT_EQ(playback.world().tick, 101);
}

TEST_F(Overrun, ARestartHasAtMostASecondOfTicksToPlayAgain) {
  network.tick_cost = 40ms;
  network.run_to_tick(1100);
  recording::Playback playback(recording::from_bytes(network.disk.unfinished->bytes()));
  playback.seek_to_end();
  EXPECT_GT(playback.world().tick, 1000);
  EXPECT_LE(playback.ticks_played(), 25);
}

TEST(TickBudget, OneTickCanEndARoundAndTheNextStartsWithNoDebt) {
  FakeNetwork network(settings_for({.seats = 1}));
  network.tick_cost = 15s;
  const Probe& ann = network.probe("role: ROLE_PLAYER");
  network.run_until([&] { return !ann.all(v1::Envelope::kFinish).empty(); });
  const v1::Finish finish = ann.last(v1::Envelope::kFinish).finish();
  EXPECT_EQ(finish.ticks(), 1);
  EXPECT_THAT(finish.reason(), HasSubstr("the last took 15000.0 ms, and this server allows 50 on average"));
  network.tick_cost = 1ms;
  network.send(ann, "rematch {}");
  network.run_to_tick(10);
}

TEST(TickBudget, OfZeroIsNoLimit) {
  TickBudget budget({});
  budget.charge({}, 1h);
  EXPECT_EQ(budget.verdict(), TickBudget::Verdict::Fine);
}

TEST(Upload, IsRememberedThroughChangesAndRestarts) {
  const Playlist rounds(settings_for({.playlist = {{}, {}}}));
  const Playlist changed = rounds.changed(0, {.uploaded = true}).changed(1, {.bots = 1});
  EXPECT_FALSE(decode_playlist(encode_playlist(rounds), {}).request.uploaded);
  EXPECT_TRUE(decode_playlist(encode_playlist(changed), {}).request.uploaded);
}

}  // namespace
}  // namespace sortie::match
