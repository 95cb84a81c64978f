// Who a player is, what it is called, and which seat and team it gets.
#include <gmock/gmock.h>

#include "fake_network.h"

namespace sortie::match {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;

std::vector<std::string> member_names(const FakeNetwork& network) {
  const v1::Roster roster = network.match.roster();
  std::vector<std::string> names;
  for (const v1::Member& member : roster.members()) names.push_back(member.name());
  return names;
}

int team_of(const FakeNetwork& network, const Probe& player) {
  return network.match.roster().places(player.seat()).team();
}

Settings two_teams(int seats, int bots = 0) {
  return settings_for({.choices = {.ticks = 20, .mode = sim::Mode::Teams}, .seats = seats, .bots = bots});
}

TEST(Identity, TheSameSecretGetsTheSameSeatWithNoTokenThoughTheMatchIsFull) {
  FakeNetwork network(settings_for({}));
  network.person("Ann");
  const Probe& bob = network.person("Bob");
  network.admin("kind: START");
  network.match.drop(bob);
  EXPECT_EQ(network.person("Cy").refusal(), v1::Error::TAKEN);
  const Probe& back = network.person("Bob");
  EXPECT_EQ(back.seat(), 1);
  EXPECT_EQ(network.person("Bob").seat(), 1);
  EXPECT_EQ(back.refusal(), v1::Error::REPLACED);
}

TEST(Identity, OnlyAnIdIsShownOrStored) {
  FakeNetwork network(settings_for({}), 1, FakeNetwork::Disk::Present);
  const Probe& ann = network.person("Ann");
  network.admin("kind: START");
  network.admin("kind: END_ROUND");
  network.run_for(1s);
  EXPECT_EQ(ann.last(v1::Envelope::kWelcome).welcome().id(), player_id(secret_of("Ann")));
  EXPECT_THAT(network.disk.saved.state, Not(HasSubstr(secret_of("Ann"))));
  for (const v1::Envelope& message : ann.messages) {
    EXPECT_THAT(message.SerializeAsString(), Not(HasSubstr(secret_of("Ann"))));
    EXPECT_THAT(message.SerializeAsString(), Not(HasSubstr(player_key(secret_of("Ann")))));
  }
}

TEST(Identity, ASecretThatIsTooShortIsRefused) {
  EXPECT_THAT(
      [] {
        check_hello(from_text("hello { match: 'm' protocol_version: 1 role: ROLE_PLAYER secret: 'short' }"));
      },
      testing::ThrowsMessage<wire::ProtocolError>(HasSubstr("16 to 256 bytes")));
}

TEST(Identity, APlayerCanWatchInASecondTabAndKeepsFlying) {
  FakeNetwork network(settings_for({}));
  const Probe& ann = network.person("Ann");
  const Probe& tab = network.probe("role: ROLE_SPECTATOR secret: '" + secret_of("Ann") + "'");
  EXPECT_EQ(tab.seat(), sim::kNone);
  network.send(tab, "leave {}");
  EXPECT_FALSE(ann.closed);
  EXPECT_EQ(network.match.roster().places(0).occupant(), v1::OCCUPANT_PLAYER);
  EXPECT_EQ(network.match.roster().host(), player_id(secret_of("Ann")));
}

TEST(Names, TwinsGetNumbersAndAKickRemovesOne) {
  FakeNetwork network(settings_for({.seats = 8}));
  for (const char* name : {"Ann", "Ann\u200b", "\u0410NN", "\u200b", "veteran 7"})
    network.probe(std::string("role: ROLE_PLAYER name: '") + name + "'");
  network.probe("role: ROLE_SPECTATOR name: 'Ann'");
  EXPECT_THAT(member_names(network),
              ElementsAre("Ann", "Ann\u200b 2", "\u0410NN 3", "player 3", "veteran 7 2", "Ann 4"));
  network.admin("kind: KICK name: 'Ann'");
  EXPECT_THAT(member_names(network), SizeIs(5));
}

TEST(Names, ACrowdOfOneLongNameAllDiffer) {
  FakeNetwork network(settings_for({}));
  for (const std::string& name : {std::string(40, 'a'), std::string("ace")})
    for (int count = 0; count < 15; ++count) network.probe("role: ROLE_SPECTATOR name: '" + name + "'");
  const std::vector<std::string> names = member_names(network);
  EXPECT_THAT(std::set(names.begin(), names.end()), SizeIs(30));
  EXPECT_THAT(names, testing::Each(SizeIs(testing::Le(wire::kMaxPlayerNameBytes))));
}

TEST(Names, OneCanBeChangedButNotToThatOfAnyoneWhoHasFlown) {
  FakeNetwork network(settings_for({}));
  const Probe& ann = network.person("Ann");
  const Probe& bob = network.person("Bob");
  network.admin("kind: START");
  network.send(bob, "leave {}");
  network.send(ann, "rename { name: 'bob' }");
  EXPECT_THAT(ann.notice(), HasSubstr("looks like another's"));
  network.send(ann, "rename { name: 'Anna' }");
  EXPECT_EQ(ann.notice(), "Ann is now Anna.");
  network.person("Ann", "match_id: '" + network.match.roster().match_id() + "'");
  EXPECT_EQ(network.match.roster().places(0).name(), "Anna");
}

TEST(Chat, SpectatorsCanTalkAmongThemselves) {
  FakeNetwork network(settings_for({}));
  const Probe& player = network.person("Ann");
  const Probe& speaker = network.probe("role: ROLE_SPECTATOR");
  const Probe& listener = network.probe("role: ROLE_SPECTATOR");
  network.send(speaker, "say { text: 'behind her' spectators_only: true }");
  EXPECT_TRUE(listener.last(v1::Envelope::kSaid).said().spectators_only());
  EXPECT_THAT(player.all(v1::Envelope::kSaid), IsEmpty());
  EXPECT_THAT(network.person("Bob").all(v1::Envelope::kSaid), IsEmpty());
}

TEST(Chat, ANewcomerGetsTheLatestLinesAndOneWhoReturnsThoseItMissed) {
  FakeNetwork network(settings_for({.seats = 3}));
  const Probe& ann = network.person("Ann");
  const Probe& bob = network.person("Bob");
  for (int line = 0; line < 60; ++line) {
    if (line == 58) network.match.drop(bob);
    network.send(ann, "say { text: 'hi' }");
    network.now += 1s;
  }
  EXPECT_THAT(network.person("Cy").all(v1::Envelope::kSaid), SizeIs(Chat::kRememberedLines));
  const std::string id = "match_id: '" + network.match.roster().match_id() + "'";
  EXPECT_THAT(network.person("Bob", id).all(v1::Envelope::kSaid), SizeIs(2));
}

TEST(Teams, ANewcomerGoesWhereThereAreFewerPeople) {
  FakeNetwork network(two_teams(6));
  const Probe& ann = network.person("Ann", "seat: 1");
  network.person("Bob", "seat: 3");
  const Probe& gone = network.person("Gone", "seat: 0");
  network.send(gone, "leave {}");
  EXPECT_NE(team_of(network, network.person("Cy")), team_of(network, ann));
  EXPECT_NE(team_of(network, network.person("Di")), team_of(network, ann));
}

TEST(Teams, TheServersBotsMoveOverSoThatFriendsFlyTogether) {
  FakeNetwork network(two_teams(4, 2));
  const Probe& ann = network.person("Ann");
  const Probe& bob = network.person("Bob");
  network.send(bob, fmt::format("take_seat {{ team: {} }}", team_of(network, ann)));
  EXPECT_EQ(bob.seat(), 2);
  EXPECT_EQ(network.match.roster().places(1).name(), "veteran 1");
  const Probe& watcher = network.probe("role: ROLE_SPECTATOR");
  network.send(watcher, "take_seat { seat: 1 }");
  EXPECT_THAT(watcher.notice(), HasSubstr("full"));
}

TEST(Teams, AHelloPicksOneThoughItsSeatStartsTheRoundOrTheRoundIsOn) {
  for (const Request& request : {Request{.seats = 4, .bots = 2}, Request{.seats = 4, .fill = true}}) {
    Request teams = request;
    teams.choices.mode = sim::Mode::Teams;
    FakeNetwork network(settings_for(teams));
    network.person("Ann", "easy: true team: 'red'");
    if (request.fill) network.admin("kind: START");
    network.person("Bob", "easy: true team: 'RED'");
    const v1::Roster roster = network.match.roster();
    EXPECT_EQ(roster.phase(), v1::PHASE_RUNNING);
    for (const v1::Place& place : roster.places())
      EXPECT_EQ(place.occupant(), place.team() == 2 ? v1::OCCUPANT_PLAYER : v1::OCCUPANT_BOT);
  }
}

TEST(Teams, TwoPlayersSwapOnceBothHaveAsked) {
  FakeNetwork network(two_teams(2));
  const Probe& ann = network.person("Ann");
  const Probe& bob = network.person("Bob");
  network.send(ann, "take_seat { seat: 1 }");
  EXPECT_EQ(ann.seat(), 0);
  EXPECT_EQ(bob.notice(), "Ann asks to swap seats with Bob.");
  network.send(bob, "take_seat { seat: 0 }");
  EXPECT_EQ(ann.seat(), 1);
  EXPECT_EQ(bob.seat(), 0);
  EXPECT_FALSE(network.match.roster().places(1).has_wants_seat());
}

TEST(Teams, APlayerCanWatchAndASpectatorFlyButOnlyBetweenRounds) {
  FakeNetwork network(two_teams(2));
  const Probe& ann = network.person("Ann");
  const Probe& bob = network.probe("role: ROLE_SPECTATOR secret: '" + secret_of("Bob") + "'");
  network.send(ann, "take_seat { watch: true }");
  network.send(ann, "control {}");
  network.send(bob, "take_seat { seat: 0 }");
  EXPECT_EQ(ann.seat(), sim::kNone);
  EXPECT_EQ(bob.seat(), 0);
  network.send(bob, "ready { ready: true }");
  network.send(ann, "take_seat { seat: 1 }");
  EXPECT_THAT(ann.notice(), HasSubstr("only between rounds"));
}

TEST(Teams, TheyCarryOverThoughAnotherModeGivesTheSeatsOtherTeams) {
  FakeNetwork network(two_teams(4));
  const Probe& ann = network.person("Ann", "seat: 0");
  const Probe& bob = network.person("Bob", "seat: 2");
  const Probe& cy = network.person("Cy", "seat: 1");
  for (const char* mode : {"cooperative", "free-for-all", "teams"}) {
    network.admin(fmt::format("kind: CONFIGURE settings {{ mode: '{}' crew: 2 }}", mode));
    if (network.match.roster().mode() == "free-for-all") continue;
    EXPECT_EQ(team_of(network, ann), team_of(network, bob));
    EXPECT_NE(team_of(network, ann), team_of(network, cy));
  }
}

TEST(Teams, AShuffleIsEvenAndNotAlwaysTheSame) {
  FakeNetwork network(two_teams(8, 1));
  std::vector<const Probe*> players;
  for (const int seat : {0, 2, 4, 6})
    players.push_back(&network.person(std::to_string(seat), fmt::format("seat: {}", seat)));
  std::set<int> first_players_teams;
  for (int shuffle = 0; shuffle < 8; ++shuffle) {
    network.admin("kind: SHUFFLE");
    EXPECT_EQ(std::ranges::count_if(players, [&](const Probe* each) { return team_of(network, *each) == 1; }),
              2);
    first_players_teams.insert(team_of(network, *players[0]));
  }
  EXPECT_THAT(first_players_teams, SizeIs(2));
}

}  // namespace
}  // namespace sortie::match
