// Who earns what, who forfeits, and what the result and the standings say.
#include <map>

#include <gmock/gmock.h>

#include "fake_network.h"
#include "recording/playback.h"

namespace sortie::match {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Settings survival(int seats, bool fill = false) {
  return settings_for({.choices = {.mode = sim::Mode::FreeForAll, .goal = sim::Goal::Survival, .lives = 1},
                       .seats = seats,
                       .fill = fill});
}

v1::Finish wait_for_result(FakeNetwork& network, const Probe& probe) {
  network.run_until([&] { return network.match.roster().phase() == v1::PHASE_ENDED; });
  return probe.last(v1::Envelope::kFinish).finish();
}

std::vector<std::string> winners_of(const v1::Finish& finish) {
  std::vector<std::string> names;
  for (const v1::PlayerScore& player : finish.scoreboard().players())
    if (player.winner()) names.push_back(player.name());
  return names;
}

// Full throttle, and the nose into the runway.
void crash(FakeNetwork& network, const Probe& player) {
  const sim::Input keys = sim::input::kThrottleUp | sim::input::kPushDown;
  network.send(player, fmt::format("control {{ tick: {} keys: {} }}", network.match.world().tick, keys));
  network.run_until([&] { return network.match.world().seats[player.seat()].deaths > 0; });
}

TEST(Forfeit, QuittingASurvivalDuelEndsIt) {
  FakeNetwork network(survival(2));
  const Probe& ann = network.person("Ann");
  const Probe& bob = network.person("Bob");
  network.admin("kind: START");
  network.run_to_tick(5);
  network.send(bob, "leave {}");
  const v1::Finish finish = wait_for_result(network, ann);
  EXPECT_LT(finish.ticks(), 50);
  EXPECT_EQ(finish.scoreboard().summary(), "Ann wins by forfeit");
}

TEST(Forfeit, OneWhoDropsHasTwoMinutesAndThenWaitsForTheNextRound) {
  FakeNetwork network(survival(3));
  const Probe& ann = network.person("Ann");
  network.person("Cy");
  const Probe& bob = network.person("Bob");
  network.admin("kind: START");
  network.match.drop(bob);
  network.run_for(Timeouts{}.away - 1s);
  EXPECT_FALSE(network.match.world().seats[2].gave_up);
  network.run_for(2s);
  EXPECT_TRUE(network.match.world().seats[2].gave_up);
  EXPECT_THAT(ann.notice(), HasSubstr("forfeits"));
  EXPECT_EQ(network.person("Bob").seat(), sim::kNone);
}

TEST(Forfeit, ASeatThatNobodyTookCannotOutlastThePlayers) {
  FakeNetwork network(survival(3));
  const Probe& ann = network.person("Ann");
  const Probe& bob = network.person("Bob");
  network.admin("kind: START");
  network.run_to_tick(30);
  crash(network, ann);
  EXPECT_THAT(winners_of(wait_for_result(network, bob)), ElementsAre("Bob"));
}

TEST(Forfeit, OnePlayerAloneCanPractise) {
  FakeNetwork network(survival(3));
  const Probe& ann = network.person("Ann");
  network.admin("kind: START");
  network.run_to_tick(100);
  network.admin("kind: END_ROUND");
  EXPECT_THAT(winners_of(ann.last(v1::Envelope::kFinish).finish()), IsEmpty());
}

TEST(Latecomer, WhereLivesAreLimitedItWatchesUntilTheNextRound) {
  FakeNetwork network(survival(2, /*fill=*/true));
  const Probe& ann = network.person("Ann");
  network.admin("kind: START");
  EXPECT_EQ(network.probe("role: ROLE_PLAYER").refusal(), v1::Error::TAKEN);
  const Probe& late = network.person("Late");
  EXPECT_EQ(late.seat(), sim::kNone);
  EXPECT_TRUE(network.match.roster().members(1).waiting());
  network.send(late, "control {}");
  network.admin("kind: END_ROUND");
  network.send(ann, "rematch {}");
  EXPECT_EQ(late.seat(), 1);
}

TEST(Latecomer, ItGetsNoneOfThePointsOfTheBotThatItReplaces) {
  FakeNetwork network(settings_for({.choices = {.ticks = 3000}, .fill = true}));
  network.probe("role: ROLE_PLAYER name: 'Ann'");
  network.admin("kind: START");
  network.run_until([&] { return network.match.world().seats[1].score > 0; });
  const int bots_score = network.match.world().seats[1].score;
  const Probe& late = network.person("Late", "subscription { scores: true }");
  network.run_to_tick(network.match.world().tick + 2);
  std::map<std::string, std::int64_t> scores;
  for (const v1::Scoreboard board = late.last(v1::Envelope::kScores).scores();
       const v1::PlayerScore& player : board.players()) {
    scores[player.name()] = player.score();
  }
  EXPECT_EQ(scores.at("veteran 1"), bots_score);
  EXPECT_EQ(scores.at("Late"), 0);
}

TEST(Recording, ItNamesTheOneWhoLeftThoughAnotherTookTheSeatBeforeTheNextTick) {
  FakeNetwork network(settings_for({.choices = {.ticks = 6}}), 1, FakeNetwork::Disk::Present);
  const Probe& ann = network.person("Ann");
  const Probe& bob = network.person("Bob");
  network.admin("kind: START");
  network.run_to_tick(2);
  network.send(bob, "leave {}");
  network.person("Cy");
  wait_for_result(network, ann);
  std::vector<std::string> story;
  for (recording::Playback playback(recording::from_bytes(network.disk.recordings.at(0))); playback.step();) {
    for (const sim::Event& event : playback.events())
      if (event.seat == 1)
        story.push_back(fmt::format("{} {}", playback.names()[1], sim::name_of(event.type)));
  }
  EXPECT_THAT(story, ElementsAre("Bob join", "Bob leave", "Cy join"));
}

TEST(Scores, ASubscriberGetsTheTeamsScoresAndEachLossInWords) {
  FakeNetwork network(settings_for({.choices = {.mode = sim::Mode::Teams}}));
  const Probe& ann = network.person("Ann", "subscription { scores: true all_events: true }");
  network.admin("kind: START");
  crash(network, ann);
  const v1::SealedTick tick = ann.last(v1::Envelope::kTick).tick();
  EXPECT_EQ(tick.sentences_size(), tick.events_size());
  EXPECT_THAT(tick.sentences(), Contains(HasSubstr("Ann")));
  EXPECT_EQ(ann.last(v1::Envelope::kScores).scores().teams(1).score(), network.match.world().seats[0].score);
  EXPECT_EQ(network.match.roster().teams_size(), 2);
  EXPECT_LT(ann.all(v1::Envelope::kScores).size(), 5);
}

TEST(Standings, EachRoundCountsOnceWhereverTheServerIsKilled) {
  FakeNetwork network(settings_for({.choices = {.ticks = 10}, .seats = 1}), 1, FakeNetwork::Disk::Present);
  for (std::uint32_t round = 1; round <= 3; ++round) {
    network.send(network.person("Ann"), "rematch {}");
    network.run_to_tick(5);
    network.restart_server();
    const v1::League standings = wait_for_result(network, network.person("Ann")).standings();
    EXPECT_EQ(standings.matches(), round);
    EXPECT_EQ(standings.players(0).matches(), round);
    network.restart_server();
  }
}

TEST(Standings, ARoundWhoseRecordingWasNotClosedBeforeTheKillCountsOnce) {
  FakeNetwork network(settings_for({.choices = {.ticks = 10}, .seats = 1}), 1, FakeNetwork::Disk::Present);
  const Probe& ann = network.person("Ann");
  network.send(ann, "rematch {}");
  network.disk.closes = false;
  network.run_to_tick(10);
  network.disk.closes = true;
  network.restart_server();
  network.run_for(1s);
  EXPECT_EQ(network.person("Ann").last(v1::Envelope::kFinish).finish().standings().matches(), 1);
  EXPECT_EQ(network.disk.recordings.size(), 1);
}

}  // namespace
}  // namespace sortie::match
