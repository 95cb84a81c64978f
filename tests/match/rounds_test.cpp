// How rounds start, follow each other and outlast the server.
#include <gmock/gmock.h>

#include "fake_network.h"
#include "mission/parse.h"

namespace sortie::match {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

const std::string kReady = "ready { ready: true }";

v1::Phase phase_of(const FakeNetwork& network) { return network.match.roster().phase(); }

void play_round(FakeNetwork& network) {
  network.admin("kind: START");
  network.run_until([&] { return phase_of(network) == v1::PHASE_ENDED; });
}

Request with_playlist() {
  const auto depot = std::make_shared<const sim::Mission>(mission::load_builtin("depot").mission);
  return {.choices = {.ticks = 3},
          .seats = 4,
          .bots = 1,
          .playlist = {{}, {.choices = {.ticks = 2, .mode = sim::Mode::Teams}, .mission = depot}}};
}

TEST(Start, AFullLobbyWaitsForItsHostUnlessOnlyProgramsFly) {
  FakeNetwork friends(settings_for({}));
  friends.person("Ann");
  friends.probe("role: ROLE_PLAYER");
  friends.run_for(1h);
  EXPECT_EQ(phase_of(friends), v1::PHASE_LOBBY);

  FakeNetwork script(settings_for({}));
  script.probe("role: ROLE_SPECTATOR secret: '" + secret_of("Ann") + "'");
  script.person("One", "easy: true");
  script.person("Two", "easy: true");
  EXPECT_EQ(phase_of(script), v1::PHASE_RUNNING);
}

TEST(Start, OnceMostAreReadyThereIsACountdownWhichTheRestCannotStop) {
  FakeNetwork network(settings_for({.choices = {.ticks = 200}, .seats = 4}));
  std::vector<const Probe*> players;
  for (const char* name : {"Ann", "Bob", "Cy", "Idle"}) players.push_back(&network.person(name));
  play_round(network);
  const auto countdown = [&] { return players[3]->last(v1::Envelope::kRoster).roster().countdown() * 1ms; };
  network.send(*players[0], "rematch {}");
  EXPECT_EQ(countdown(), 0s);
  network.send(*players[1], "rematch {}");
  EXPECT_EQ(countdown(), Lobby::kLongCountdown);
  network.send(*players[2], "rematch {}");
  EXPECT_EQ(countdown(), Lobby::kCountdown);
  network.run_for(Lobby::kCountdown - 1s);
  network.send(*players[3], "ready {}");
  EXPECT_EQ(phase_of(network), v1::PHASE_LOBBY);
  network.run_for(1s);
  EXPECT_EQ(phase_of(network), v1::PHASE_RUNNING);

  network.send(*players[3], "control { tick: 5000 }");  // Meant for the round before.
  network.send(*players[3], "control { tick: 0 keys: 1 }");
  network.run_to_tick(1);
  EXPECT_EQ(network.match.world().seats[3].throttle, 1);
}

TEST(Start, ReloadingAPageDoesNotStartTheRoundAtOnce) {
  FakeNetwork network(settings_for({}));
  network.send(network.person("Ann"), "ready {}");
  const Probe& bob = network.person("Bob");
  network.send(network.person("Ann"), kReady);
  network.match.drop(bob);
  network.run_for(Lobby::kAwayGrace - 1s);
  EXPECT_EQ(phase_of(network), v1::PHASE_LOBBY);
  network.run_for(1s);
  EXPECT_EQ(phase_of(network), v1::PHASE_RUNNING);
}

TEST(Rounds, ThePlaylistWrapsAndEachRoundHasItsOwnRecordingAndSeed) {
  FakeNetwork network(settings_for(with_playlist()), 1, FakeNetwork::Disk::Present);
  const Probe& ann = network.person("Ann", "seat: 2");
  std::vector<std::string> played;
  std::set<std::uint64_t> seeds;
  for (int round = 0; round < 3; ++round) {
    play_round(network);
    played.push_back(fmt::format("{} {}", network.match.roster().mission(), network.match.world().tick));
    seeds.insert(network.match.roster().seed());
  }
  EXPECT_THAT(played, ElementsAre("dogfight 3", "depot 2", "dogfight 3"));
  EXPECT_THAT(network.match.roster().playlist(), ElementsAre("dogfight", "depot, teams, 2 ticks"));
  EXPECT_THAT(seeds, SizeIs(3));
  EXPECT_THAT(network.disk.recordings, SizeIs(3));
  EXPECT_EQ(ann.seat(), 2);
}

TEST(Rounds, ASeedThatWasAskedForStays) {
  FakeNetwork network(settings_for({.choices = {.seed = 0, .ticks = 1}}));
  network.person("Ann");
  for (int round = 0; round < 2; ++round) play_round(network);
  EXPECT_EQ(network.match.roster().seed(), 0);
}

TEST(Rounds, ANewPlaylistStartsWithItsFirstEntry) {
  FakeNetwork network(settings_for({.choices = {.ticks = 1}}));
  network.person("Ann");
  play_round(network);
  network.admin(
      "kind: CONFIGURE settings { playlist { ticks: 2 } playlist { ticks: 3 } playlist { ticks: 4 } }");
  for (const sim::Tick ticks : {2, 3, 4, 2}) {
    play_round(network);
    EXPECT_EQ(network.match.world().tick, ticks);
  }
}

TEST(Rounds, APlaylistIsCheckedWholeAsItIsGiven) {
  const auto create = [](const std::string& text) {
    std::vector<std::string> warnings;
    apply_request(decode_request(from_text("create_match { " + text + " }").create_match(), warnings),
                  settings_for({}));
  };
  EXPECT_THAT([&] { create("playlist {} playlist { bots: 9 }"); },
              testing::ThrowsMessage<wire::ProtocolError>(HasSubstr("round 2: bots")));
  std::string many;
  for (std::size_t round = 0; round <= kMaxPlaylistRounds; ++round) many += "playlist {} ";
  for (const std::string& wrong :
       {many, std::string("playlist { seats: 3 }"), std::string("playlist { playlist {} }")}) {
    EXPECT_THROW(create(wrong), wire::ProtocolError);
  }
}

TEST(Rounds, OneWhoMissedTheResultGetsItBeforeTheNextLobby) {
  FakeNetwork network(settings_for({.choices = {.ticks = 5}}));
  const Probe& ann = network.person("Ann");
  network.match.drop(network.person("Bob"));
  play_round(network);
  network.send(ann, "ready {}");
  const Probe& bob = network.person("Bob");
  EXPECT_EQ(bob.messages.front().finish().ticks(), 5);
  EXPECT_EQ(bob.seat(), 1);
  EXPECT_THAT(network.person("Bob").all(v1::Envelope::kFinish), IsEmpty());
}

TEST(Rounds, TheResultIsKeptForAPersonWhoseTabSleeps) {
  FakeNetwork network(settings_for({.seats = 1}));
  const Probe& ann = network.person("Ann");
  network.send(ann, kReady);
  network.match.drop(ann);
  network.run_for(9min);
  EXPECT_THAT(network.person("Ann").all(v1::Envelope::kFinish), SizeIs(1));
}

TEST(Rounds, OnceItsNameIsTakenAPlayerIsToldWhyThereIsNoNext) {
  FakeNetwork network(settings_for({.choices = {.ticks = 1}}));
  const Probe& ann = network.person("Ann");
  play_round(network);
  network.match.give_way();
  network.send(ann, "rematch {}");
  EXPECT_THAT(ann.messages.back().error().message(), HasSubstr("has taken this one's name"));
}

TEST(Restart, ALobbyIsBackWithItsPeopleSettingsAndRules) {
  FakeNetwork network(settings_for(with_playlist()), 1, FakeNetwork::Disk::Present);
  const Probe& ann = network.person("Ann");
  network.person("Bob");
  network.person("Pest");
  play_round(network);
  network.send(ann, "take_seat { seat: 3 }");
  for (const char* order : {"kind: BAN name: 'Pest'", "kind: MUTE name: 'Bob'", "kind: LOCK",
                            "kind: CONFIGURE settings { lives: 2 }"}) {
    network.admin(order);
  }
  const v1::Roster before = network.match.roster();

  network.restart_server();
  network.person("Bob", "match_id: '" + before.match_id() + "'");
  network.person("Ann");
  EXPECT_EQ(network.match.roster().DebugString(), before.DebugString());
  EXPECT_EQ(network.person("Pest").refusal(), v1::Error::BANNED);
}

TEST(Restart, AReleasedClientReturnsToItsLobbyByItsToken) {
  FakeNetwork network(settings_for({}), 1, FakeNetwork::Disk::Present);
  const FakeClient& ann = network.add({.name = "Ann", .seat = 1});
  network.run_for(1s);
  network.restart_server();
  network.run_for(1s);
  EXPECT_TRUE(ann.client.online());
  EXPECT_EQ(network.match.roster().places(1).occupant(), v1::OCCUPANT_PLAYER);
}

TEST(Restart, WhatIsDamagedIsRefused) {
  FakeNetwork network(settings_for({}), 1, FakeNetwork::Disk::Present);
  network.person("Ann");
  const Saved whole = network.disk.saved;
  for (const Saved& damaged : {Saved{whole.settings.substr(0, 999), whole.state},
                               Saved{whole.settings, "\xff"}, Saved{"", whole.state}}) {
    EXPECT_THROW(Match("m", damaged, {}, {.make_secret = [] { return "id"; }}, network.now),
                 std::invalid_argument);
  }
}

}  // namespace
}  // namespace sortie::match
