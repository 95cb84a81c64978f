// Who gives the orders in a match, and what they do.
#include <gmock/gmock.h>

#include "fake_network.h"

namespace sortie::match {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

v1::OrderDone order(FakeNetwork& network, const Probe& from, const std::string& text) {
  network.send(from, "order { " + text + " }");
  return from.last(v1::Envelope::kOrderDone).order_done();
}

bool is_host(const FakeNetwork& network, const std::string& name) {
  return network.match.roster().host() == player_id(secret_of(name));
}

TEST(Host, TheCreatorIsAndHandsThatOnByLeavingButNotToABotOrASpectator) {
  FakeNetwork network(settings_for({.seats = 8}));
  const Probe& ann = network.person("Ann");
  network.person("Bot", "easy: true");
  network.probe("role: ROLE_PLAYER");
  network.probe("role: ROLE_SPECTATOR secret: '" + secret_of("Watcher") + "'");
  const Probe& bob = network.person("Bob");
  EXPECT_TRUE(order(network, bob, "kind: LOCK").refused());
  EXPECT_FALSE(bob.closed);
  network.send(ann, "leave {}");
  EXPECT_FALSE(order(network, bob, "kind: LOCK").refused());
  network.person("Ann");
  EXPECT_TRUE(is_host(network, "Bob"));
}

TEST(Host, OneWhoDropsIsStoodInForAfterAWhileAndUntilItIsBack) {
  FakeNetwork network(settings_for({.seats = 3}));
  const Probe& ann = network.person("Ann");
  const Probe& bob = network.person("Bob");
  network.match.drop(ann);
  network.run_for(Members::kHostGrace - 1s);
  EXPECT_TRUE(is_host(network, "Ann"));
  network.run_for(1s);
  EXPECT_TRUE(is_host(network, "Bob"));
  EXPECT_TRUE(order(network, bob, "kind: BAN name: 'Ann'").refused());
  const Probe& back = network.person("Ann");
  EXPECT_TRUE(is_host(network, "Ann"));
  order(network, back, "kind: MAKE_HOST name: 'bob'");
  EXPECT_TRUE(is_host(network, "Bob"));
}

TEST(Host, ItsSecretWorksFromOutsideTheMatchAndNoOtherDoes) {
  FakeNetwork network(settings_for({}));
  network.person("Ann", "", {"192.0.2.1"});
  const v1::Order list = from_text("order { kind: LIST }").order();
  EXPECT_EQ(network.match.carry_out({.message = list, .secret = secret_of("Ann")}, network.now)
                .members(0)
                .address(),
            "");
  EXPECT_EQ(network.admin("kind: LIST").members(0).address(), "192.0.2.1");
  for (const std::string& secret : {secret_of("Bob"), std::string()}) {
    EXPECT_THROW(network.match.carry_out({.message = list, .secret = secret}, network.now),
                 wire::ProtocolError);
  }
}

TEST(Host, NewSettingsClearReadinessAndReachEveryone) {
  FakeNetwork network(settings_for({.seats = 4}));
  const Probe& ann = network.person("Ann");
  const Probe& bob = network.person("Bob");
  network.person("Cy");
  const FakeClient& replica = network.add({.spectator = true});
  network.run_for(1s);
  network.send(bob, "ready { ready: true }");
  EXPECT_FALSE(order(network, ann, "kind: CONFIGURE settings { mission: 'depot' rules: 'classic' bots: 1 }")
                   .refused());
  order(network, ann, "kind: CONFIGURE settings { mode: 'teams' }");
  network.run_for(1s);
  const v1::Roster roster = network.match.roster();
  EXPECT_EQ(roster.settings().mission(), "depot");
  EXPECT_EQ(roster.rules(), "classic");
  EXPECT_EQ(roster.places(3).occupant(), v1::OCCUPANT_BOT);
  EXPECT_FALSE(roster.places(1).ready());
  EXPECT_EQ(replica.client.world()->stage->setup, network.match.world().stage->setup);

  for (const char* wrong : {"bots: 2", "mission: 'nowhere'", "seats: 99", "files { name: 'a.json' }"}) {
    EXPECT_TRUE(order(network, ann, fmt::format("kind: CONFIGURE settings {{ {} }}", wrong)).refused())
        << wrong;
  }
  EXPECT_EQ(network.match.roster().match_id(), roster.match_id());
}

TEST(Host, SettingsChangedInMidRoundAreForTheNext) {
  FakeNetwork network(settings_for({}));
  const Probe& ann = network.person("Ann");
  order(network, ann, "kind: START");
  order(network, ann, "kind: CONFIGURE settings { mission: 'depot' }");
  EXPECT_EQ(network.match.roster().mission(), "dogfight");
  order(network, ann, "kind: END_ROUND");
  EXPECT_EQ(ann.last(v1::Envelope::kFinish).finish().reason(), "the host has ended the round");
  order(network, ann, "kind: START");
  EXPECT_EQ(network.match.roster().mission(), "depot");
  EXPECT_EQ(network.match.roster().phase(), v1::PHASE_RUNNING);
}

TEST(Host, ItMovesPlayersWithoutAskingThem) {
  FakeNetwork network(settings_for({}));
  const Probe& ann = network.person("Ann");
  const Probe& bob = network.person("Bob");
  order(network, ann, "kind: MOVE name: 'Bob' place { seat: 0 }");
  EXPECT_EQ(ann.seat(), 1);
  EXPECT_EQ(bob.seat(), 0);
  order(network, ann, "kind: MOVE seat: 0 place { watch: true }");
  EXPECT_EQ(bob.seat(), sim::kNone);
}

TEST(Moderation, AKickHoldsForAMinuteUnderAnyName) {
  FakeNetwork network(settings_for({}));
  const Probe& ann = network.person("Ann");
  const Probe& pest = network.person("Pest");
  order(network, ann, "kind: KICK seat: 1 reason: 'spam'");
  EXPECT_THAT(pest.messages.back().error().message(), HasSubstr("spam"));
  EXPECT_EQ(network.probe("role: ROLE_SPECTATOR name: 'Ann' secret: '" + secret_of("Pest") + "'").refusal(),
            v1::Error::KICKED);
  network.run_for(Access::kKickTime);
  EXPECT_EQ(network.person("Pest").seat(), 1);
}

TEST(Moderation, ABanHoldsForTheIdAndForNewcomersFromItsAddress) {
  const Address flat{"192.0.2.7"};
  FakeNetwork network(settings_for({.seats = 4}));
  const Probe& ann = network.person("Ann");
  network.person("Flatmate", "", flat);
  network.send(network.person("Pest", "", flat), "leave {}");
  order(network, ann, "kind: BAN name: 'Pest'");
  network.run_for(1h);
  EXPECT_EQ(network.person("Pest", "", {"192.0.2.8"}).refusal(), v1::Error::BANNED);
  EXPECT_EQ(network.person("Alias", "", flat).refusal(), v1::Error::BANNED);
  EXPECT_FALSE(network.person("Flatmate", "", flat).closed);
  EXPECT_EQ(order(network, ann, "kind: LIST").bans(0).address(), "");
  order(network, ann, "kind: UNBAN name: 'Pest'");
  EXPECT_FALSE(network.person("Pest", "", flat).closed);
}

TEST(Moderation, OnLoopbackOnlyClientsWithNoSecretAreHeldToTheAddress) {
  const Address local{"127.0.0.1", true};
  FakeNetwork network(settings_for({}));
  network.person("Pest", "", local);
  network.admin("kind: BAN seat: 0");
  EXPECT_EQ(network.probe("role: ROLE_PLAYER", local).refusal(), v1::Error::BANNED);
  EXPECT_FALSE(network.person("Ann", "", local).closed);
}

TEST(Moderation, AMuteOutlastsLeavingAndALockKeepsOutStrangers) {
  FakeNetwork network(settings_for({.seats = 3}));
  const Probe& ann = network.person("Ann");
  const Probe& first = network.person("Pest");
  order(network, ann, "kind: MUTE name: 'Pest'");
  order(network, ann, "kind: LOCK");
  network.send(first, "leave {}");
  EXPECT_EQ(network.person("Stranger").refusal(), v1::Error::TAKEN);
  const Probe& pest = network.person("Pest");
  network.send(pest, "say { text: 'noise' }");
  EXPECT_THAT(ann.all(v1::Envelope::kSaid), IsEmpty());
  order(network, ann, "kind: UNMUTE id: '" + player_id(secret_of("Pest")) + "'");
  network.send(pest, "say { text: 'sorry' }");
  EXPECT_THAT(ann.all(v1::Envelope::kSaid), SizeIs(1));
}

TEST(Moderation, TheServerCanExpelThoseWhoAreAwayToo) {
  FakeNetwork network(settings_for({}));
  const Probe& ann = network.person("Ann", "", {"192.0.2.1"});
  network.match.drop(network.person("Pest", "", {"192.0.2.2"}));
  const auto verdict = [](const std::string& /*id*/, const std::string& address) {
    return address == "192.0.2.2" ? std::optional(wire::ProtocolError(v1::Error::BANNED, "no"))
                                  : std::nullopt;
  };
  EXPECT_EQ(network.match.expel_if(verdict, network.now), 1);
  EXPECT_EQ(network.match.roster().places(1).occupant(), v1::OCCUPANT_NOBODY);
  EXPECT_FALSE(ann.closed);
}

}  // namespace
}  // namespace sortie::match
