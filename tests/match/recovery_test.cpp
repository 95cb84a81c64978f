// Players who drop, lag, fall silent, join late or fall out of step.
#include <filesystem>

#include <gmock/gmock.h>

#include "fake_network.h"
#include "sim/world/hash.h"
#include "sim/world/table.h"
#include "support/test_world.h"

namespace sortie::match {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

void expect_all_end_on_the_servers_hash(FakeNetwork& network) {
  for (const FakeClient& user : network.clients) {
    network.run_until([&] { return user.client.outcome().has_value(); });
    EXPECT_EQ(sim::state_hash(*user.client.world()), sim::state_hash(network.match.world()));
  }
}

TEST(Recovery, APlayerDropsForAHundredTicksAndReturnsToTheSameSeatAndHash) {
  FakeNetwork network(settings_for({.choices = {.ticks = 200}}));
  const FakeClient& stayer = network.add(bot_options());
  FakeClient& dropper = network.add(bot_options());
  network.run_to_tick(30);
  network.cut(dropper, 10s);
  network.run_to_tick(120);
  EXPECT_EQ(stayer.client.roster().places[1].occupant, client::Occupant::Away);
  EXPECT_TRUE(network.match.world().seats[1].homing || network.match.world().seats[1].parked);

  const std::string id = "role: ROLE_PLAYER match_id: '" + network.match.roster().match_id() + "'";
  EXPECT_EQ(network.probe(id + " token: 'guess'").last(v1::Envelope::kError).error().code(),
            v1::Error::WRONG_TOKEN);
  EXPECT_EQ(network.probe(id).last(v1::Envelope::kError).error().code(), v1::Error::TAKEN);

  expect_all_end_on_the_servers_hash(network);
  EXPECT_EQ(dropper.client.seat(), 1);
  EXPECT_THAT(stayer.ticks_of(sim::EventType::Leave, 1), ElementsAre(30));
  EXPECT_THAT(stayer.ticks_of(sim::EventType::Join, 1), ElementsAre(0, 129));
  EXPECT_EQ(dropper.ticks, stayer.ticks);
}

TEST(Recovery, ASeatIsKeptEvenForAPlayerWhoDroppedBeforeItsFirstInput) {
  FakeNetwork network(settings_for({.seats = 1}));
  const Probe& player = network.probe("role: ROLE_PLAYER");
  network.run_to_tick(1);
  network.match.drop(player);
  EXPECT_EQ(network.probe("role: ROLE_PLAYER").last(v1::Envelope::kError).error().code(), v1::Error::TAKEN);
}

TEST(Recovery, ATokenTakesTheSeatFromAConnectionThatStillSeemsAlive) {
  FakeNetwork network(settings_for({.seats = 1}));
  const Probe& old = network.probe("role: ROLE_PLAYER");
  const v1::Welcome welcome = old.last(v1::Envelope::kWelcome).welcome();
  const Probe& fresh = network.probe("role: ROLE_PLAYER match_id: '" + welcome.match_id() + "' token: '" +
                                     welcome.token() + "'");
  EXPECT_EQ(old.last(v1::Envelope::kError).error().code(), v1::Error::REPLACED);
  EXPECT_FALSE(fresh.closed);
}

TEST(Recovery, TheTickRateHoldsAndTheScoreboardShowsWhoIsLate) {
  FakeNetwork network(settings_for({}));
  const FakeClient& prompt = network.add(bot_options());
  FakeClient& stopped = network.add(bot_options());
  FakeClient& spectator = network.add({.spectator = true});
  network.run_to_tick(10);
  stopped.frozen_until = spectator.frozen_until = network.now + 1h;
  network.run_for(5s);
  EXPECT_EQ(network.match.world().tick, 60);
  EXPECT_EQ(prompt.client.roster().places[0].late_ticks, 0);
  EXPECT_EQ(prompt.client.roster().places[1].late_ticks, 50);
  EXPECT_TRUE(prompt.client.roster().places[1].late);
}

TEST(Recovery, HeartbeatsFindADeadClientWhichReturnsIfItWakes) {
  FakeNetwork network(settings_for({}));
  const FakeClient& alive = network.add({});
  FakeClient& dead = network.add({});
  network.run_to_tick(10);
  dead.frozen_until = network.now + 20s;
  network.run_for(Timeouts{}.peer + 1s);
  EXPECT_EQ(alive.client.roster().places[1].occupant, client::Occupant::Away);
  network.run_for(10s);
  EXPECT_EQ(alive.client.roster().places[1].occupant, client::Occupant::Player);
  EXPECT_THAT(dead.notices, Contains(HasSubstr("nothing was heard")));
}

TEST(Recovery, HeartbeatsFindADeadServer) {
  FakeNetwork network(settings_for({}));
  FakeClient& waiting = network.add({});
  network.run_for(1min);
  EXPECT_THAT(waiting.notices, IsEmpty());
  waiting.link->closed = true;  // It carries nothing more, and nobody is told.
  network.run_for(wire::kServerTimeout + 2s);
  EXPECT_THAT(waiting.notices, ElementsAre(HasSubstr("lost"), HasSubstr("back")));
}

TEST(Recovery, InLockstepASilentSeatTimesOutByNameAndIsWaitedForAgainOnceItSpeaks) {
  FakeNetwork network(settings_for({.pacing = wire::Pacing::Lockstep}));
  const FakeClient& bot = network.add(bot_options(), {.delay = 5ms});
  const Probe& silent = network.probe("role: ROLE_PLAYER name: 'Ann' seat: 1");
  network.run_for(Timeouts{}.input);
  EXPECT_EQ(network.match.world().tick, 0);
  network.run_to_tick(20);
  EXPECT_THAT(bot.notices, ElementsAre(HasSubstr("Ann (seat 1) timed out")));
  network.send(silent, "control { tick: 0 keys: 16 }");
  network.run_for(1s);
  EXPECT_EQ(network.match.world().tick, 20);
}

TEST(Recovery, ASlowReaderHasABoundedQueueAndIsResynchronisedOrDroppedWithAReason) {
  FakeNetwork network(settings_for({.seats = 8, .tick_rate = 100, .bots = 8}));
  const std::string hello = "role: ROLE_SPECTATOR subscription { view: true all_events: true }";
  Probe& slow = network.probe(hello);
  Probe& deaf = network.probe(hello);
  const std::size_t keyframe_bytes = deaf.latest->size();
  slow.reading = deaf.reading = false;
  network.run_until([&] { return slow.unread_bytes > wire::kMaxBacklogBytes; });
  network.run_for(1s);
  slow.reading = true;
  slow.unread_bytes = 0;
  network.run_for(100ms);
  EXPECT_EQ(slow.all(v1::Envelope::kKeyframe).size(), 2);
  EXPECT_THAT(slow.last(v1::Envelope::kNotice).notice().text(), HasSubstr("missed ticks"));
  EXPECT_EQ(slow.last(v1::Envelope::kTick).tick().tick() + 1, network.match.world().tick);

  network.run_until([&] { return deaf.closed; });
  EXPECT_EQ(deaf.messages.back().error().code(), v1::Error::TOO_SLOW);
  EXPECT_LT(deaf.unread_bytes, wire::kMaxBacklogBytes + keyframe_bytes);
}

TEST(Recovery, AReplicaCanStartAsFarBackAsTheServerRemembers) {
  FakeNetwork network(
      settings_for({.choices = {.ticks = 1700}, .seats = 1, .pacing = wire::Pacing::Lockstep, .bots = 1}));
  network.run_to_tick(1700);
  const FakeClient& late = network.add({.spectator = true, .from_start = true});
  expect_all_end_on_the_servers_hash(network);
  EXPECT_GE(late.ticks.size(), History::kRememberedTicks);
  EXPECT_LT(late.ticks.size(), History::kRememberedTicks + History::kSegmentTicks);
}

class Desync : public testing::TestWithParam<wire::Pacing> {};
INSTANTIATE_TEST_SUITE_P(BothPacings, Desync,
                         testing::Values(wire::Pacing::Realtime, wire::Pacing::Lockstep));

TEST_P(Desync, IsCaughtOnItsTickNamedInAReportAndMended) {
  FakeNetwork network(settings_for({.choices = {.ticks = 100}, .pacing = GetParam()}));
  const FakeClient& sound = network.add(bot_options());
  FakeClient& corrupt = network.add(bot_options(), {.delay = 200ms});
  network.run_until([&] { return corrupt.ticks.size() == 40; });
  corrupt.client.tamper([](sim::World& world) { sim::wake(world, world.seats[1].plane).health -= 1; });
  expect_all_end_on_the_servers_hash(network);

  EXPECT_THAT(sound.desyncs, IsEmpty());
  ASSERT_EQ(corrupt.desyncs.size(), 1);
  EXPECT_EQ(corrupt.desyncs[0].tick, 40);
  EXPECT_EQ(corrupt.ticks.size(), 99);  // All but the one that went wrong.

  EXPECT_THAT(describe_desync(corrupt.desyncs[0], corrupt.client),
              testing::AllOf(HasSubstr("tick: 40"), HasSubstr("(plane): health is 99 against 100")));
}

TEST_P(Desync, OnTheLastTickIsMendedBeforeTheEnd) {
  FakeNetwork network(settings_for({.choices = {.ticks = 10}, .seats = 1, .pacing = GetParam()}));
  FakeClient& corrupt = network.add(bot_options(), {.delay = 20ms});
  network.run_until([&] { return corrupt.ticks.size() == 9; });
  corrupt.client.tamper([](sim::World& world) { world.seats[0].score += 1; });
  expect_all_end_on_the_servers_hash(network);
  EXPECT_EQ(corrupt.desyncs.size(), 1);
}

// Someone joins before each tick of the scene. Returns the events of one who was there throughout.
std::vector<sim::Event> play_with_joiners(const sim::World& start) {
  FakeNetwork network({.stage = start.stage}, start);
  for (int seat = 0; seat < start.stage->seats(); ++seat) network.add({});
  for (sim::Tick tick = 1; !network.match.world().over(); ++tick) {
    network.add({.spectator = true});
    network.run_to_tick(tick);
  }
  expect_all_end_on_the_servers_hash(network);
  std::vector<sim::Event> seen;
  for (const sim::Events& events : network.clients.front().ticks)
    seen.insert(seen.end(), events.begin(), events.end());
  for (const FakeClient& user : network.clients) EXPECT_THAT(user.desyncs, IsEmpty());
  return seen;
}

TEST(LateJoin, JustBeforeAThreeWayPileUpGivesTheSameHash) {
  for (const sim::Ruleset ruleset : {sim::Ruleset::Classic, sim::Ruleset::Fair}) {
    support::TestWorld scene(ruleset, 3);
    scene.game().time_limit = 8;
    scene.fly(0, {982, 120}, sim::kRight);
    scene.fly(1, {1018, 120}, sim::kLeft);
    scene.fly(2, {1000, 134}, sim::kDown);
    sim::SeatSet collided;
    for (const sim::Event& event : play_with_joiners(scene.world()))
      if (event.type == sim::EventType::Collision && event.other_seat != sim::kNone)
        collided |= sim::SeatSet::of(event.seat);
    EXPECT_EQ(collided.size(), 3);
  }
}

TEST(LateJoin, JustBeforeARelinkMultiHitGivesTheSameHash) {
  support::TestWorld scene(sim::Ruleset::Classic);
  scene.game().time_limit = 8;
  for (const char* name : {"barrel", "crate"}) {
    scene.kind(name).health = 10'000;
    scene.kind(name).mass = 0;
  }
  scene.kind("barrel").sidestep_x = sim::Fixed::of(1);
  scene.stand("barrel", 930);
  const sim::ThingId crate = scene.stand("crate", 980);
  scene.set_off("blast", {965, 50});
  scene.world().explosions.back().delay = 4;
  EXPECT_EQ(std::ranges::count_if(play_with_joiners(scene.world()),
                                  [&](const sim::Event& event) {
                                    return event.type == sim::EventType::Damage && event.thing == crate;
                                  }),
            2);
}

}  // namespace
}  // namespace sortie::match
