// Seats, readiness, chat, rematches, and the end of matches that nobody plays.
#include <gmock/gmock.h>

#include "fake_network.h"
#include "sim/world/hash.h"

namespace sortie::match {
namespace {

using testing::ElementsAre;

v1::Phase phase_after_a_while(FakeNetwork& network) {
  network.run_for(1s);
  return network.match.roster().phase();
}

v1::Error::Code refusal_for(FakeNetwork& network, const std::string& hello) {
  return network.probe(hello).last(v1::Envelope::kError).error().code();
}

TEST(Lobby, AMatchStartsWhenItsSeatsAreFilledAndEveryoneAgreesOnTickZero) {
  const Settings settings = settings_for({.choices = {.seed = 9, .level = 3}, .seats = 3, .bots = 1});
  FakeNetwork network(settings);
  const FakeClient& first = network.add({});
  EXPECT_EQ(phase_after_a_while(network), v1::PHASE_LOBBY);
  EXPECT_EQ(first.client.world()->stage->setup, settings.stage->setup);
  EXPECT_EQ(sim::state_hash(*first.client.world()), sim::state_hash(sim::make_world(settings.stage)));
  network.add({});
  EXPECT_EQ(phase_after_a_while(network), v1::PHASE_RUNNING);
  EXPECT_EQ(refusal_for(network, "role: ROLE_PLAYER"), v1::Error::TAKEN);
}

TEST(Lobby, WithSeatsToSpareItStartsWhenItsPlayersAreReadyAndBotsHaveNoSay) {
  FakeNetwork network(settings_for({.seats = 4}));
  network.add(bot_options());
  EXPECT_EQ(phase_after_a_while(network), v1::PHASE_LOBBY);
  FakeClient& ann = network.add({});
  network.add({.readiness = client::Readiness::Ready});
  EXPECT_EQ(phase_after_a_while(network), v1::PHASE_LOBBY);
  EXPECT_TRUE(ann.client.roster().places[2].ready);
  ann.client.set_ready(true);
  EXPECT_EQ(phase_after_a_while(network), v1::PHASE_RUNNING);
}

TEST(Lobby, ASeatCanBeAskedForAndIsNotKeptBeforeTheStart) {
  FakeNetwork network(settings_for({.seats = 3, .bots = 1}));
  const Probe& first = network.probe("role: ROLE_PLAYER seat: 1");
  EXPECT_EQ(refusal_for(network, "role: ROLE_PLAYER seat: 1"), v1::Error::TAKEN);
  EXPECT_EQ(refusal_for(network, "role: ROLE_PLAYER seat: 2"), v1::Error::TAKEN);
  EXPECT_EQ(refusal_for(network, "role: ROLE_PLAYER seat: 3"), v1::Error::INVALID);
  network.match.drop(first);
  EXPECT_EQ(network.probe("role: ROLE_PLAYER seat: 1").last(v1::Envelope::kWelcome).welcome().seat(), 1);
}

TEST(Lobby, BotsFillEmptySeatsUntilAPlayerComesAndAgainWhenItLeaves) {
  FakeNetwork network(settings_for({.seats = 2, .fill = true}));
  const FakeClient& host = network.add({.readiness = client::Readiness::Ready});
  network.run_to_tick(40);
  EXPECT_FALSE(network.match.world().seats[1].parked);
  FakeClient& late = network.add({.name = "Ann"});
  network.run_to_tick(50);
  EXPECT_EQ(host.client.roster().places[1].name, "Ann");
  late.client.leave();
  network.run_to_tick(60);
  EXPECT_EQ(host.client.roster().places[1].occupant, client::Occupant::Bot);
  EXPECT_THAT(host.ticks_of(sim::EventType::Join, 1), ElementsAre(0, 41, 51));
  EXPECT_THAT(host.ticks_of(sim::EventType::Leave, 1), ElementsAre(40, 50));
}

TEST(Lobby, NamesAndChatAreSanitizedAndChatIsRateLimited) {
  FakeNetwork network(settings_for({}));
  const Probe& listener = network.probe("role: ROLE_SPECTATOR");
  const Probe& speaker = network.probe("role: ROLE_PLAYER name: 'A\\033[2J" + std::string(99, 'a') + "'");
  for (int line = 0; line < 50; ++line) network.send(speaker, "say { text: 'hi\\n\\033]0;x' }");
  const v1::Said said = listener.last(v1::Envelope::kSaid).said();
  EXPECT_EQ(said.name(), "A\\x1b[2J" + std::string(24, 'a'));
  EXPECT_EQ(said.text(), "hi\\n\\x1b]0;x");
  EXPECT_EQ(listener.all(v1::Envelope::kSaid).size(), 20);
  EXPECT_EQ(speaker.all(v1::Envelope::kNotice).size(), 30);
}

TEST(Lobby, ARematchKeepsTheSeatsAndWaitsForEveryPlayer) {
  FakeNetwork network(settings_for({.choices = {.ticks = 20}}));
  FakeClient& ann = network.add({.name = "Ann", .readiness = client::Readiness::Ready}, {.delay = 100ms});
  FakeClient& bob = network.add({.name = "Bob"});
  network.run_until([&] { return bob.client.outcome().has_value(); });
  const std::string first_id = network.match.roster().match_id();
  const int anns_seat = ann.client.seat();
  bob.client.say("again?");
  bob.client.rematch();
  EXPECT_EQ(phase_after_a_while(network), v1::PHASE_LOBBY);
  EXPECT_THAT(ann.chat, ElementsAre("Bob: again?"));
  EXPECT_NE(network.match.roster().match_id(), first_id);
  EXPECT_EQ(refusal_for(network, "role: ROLE_SPECTATOR match_id: '" + first_id + "'"), v1::Error::NOT_FOUND);

  ann.client.rematch();
  EXPECT_EQ(phase_after_a_while(network), v1::PHASE_RUNNING);
  EXPECT_FALSE(ann.client.outcome());
  network.run_until([&] { return ann.client.outcome().has_value(); });
  EXPECT_EQ(ann.client.seat(), anns_seat);
  EXPECT_EQ(ann.ticks.size(), 40);
}

TEST(Lobby, ANewPlayerAtAnEndedMatchOpensTheNext) {
  FakeNetwork network(settings_for({.choices = {.ticks = 5}, .seats = 1}));
  FakeClient& first = network.add(bot_options());
  network.run_until([&] { return first.client.outcome().has_value(); });
  network.cut(first, 1h);
  const FakeClient& second = network.add(bot_options());
  network.run_until([&] { return second.client.outcome().has_value(); });
  EXPECT_EQ(second.ticks.size(), 5);
}

TEST(Emptiness, AMatchWaitsForPlayersWhoDroppedAndThenEndsAndCloses) {
  const Timeouts timeouts;
  FakeNetwork network(settings_for({.seats = 1}));
  FakeClient& player = network.add({});
  network.run_to_tick(5);
  network.cut(player, 1h);
  network.run_for(timeouts.empty - 2s);
  EXPECT_EQ(phase_after_a_while(network), v1::PHASE_RUNNING);
  EXPECT_EQ(phase_after_a_while(network), v1::PHASE_ENDED);
  network.run_for(timeouts.linger);
  EXPECT_TRUE(network.match.closed());
}

TEST(Emptiness, AMatchEndsAtOnceWhenItsLastPlayerLeavesThoughOthersWatch) {
  FakeNetwork network(settings_for({.seats = 1}));
  FakeClient& player = network.add({});
  const FakeClient& spectator = network.add({.spectator = true});
  network.run_to_tick(5);
  player.client.leave();
  network.run_for(1ms);
  EXPECT_EQ(spectator.client.outcome().value().reason, "everyone has left");
}

TEST(Emptiness, ALobbyLastsWhileAnyoneIsInIt) {
  FakeNetwork network(settings_for({}));
  const Probe& silent = network.probe("role: ROLE_SPECTATOR");
  network.run_for(1h);
  EXPECT_FALSE(silent.closed);
  network.match.drop(silent);
  network.run_for(Timeouts{}.empty);
  EXPECT_TRUE(network.match.closed());
}

}  // namespace
}  // namespace sortie::match
