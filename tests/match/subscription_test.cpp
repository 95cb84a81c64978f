// What each kind of client is sent.
#include <map>

#include <gmock/gmock.h>

#include "fake_network.h"
#include "sim/explosion/burst_layout.h"
#include "sim/explosion/cascade_layout.h"
#include "support/test_world.h"
#include "view/view.h"

namespace sortie::match {
namespace {

// A thin client's world, built as the manual says.
struct Picture {
  std::map<std::uint32_t, std::string> things;
  std::map<std::uint32_t, std::string> seats;
  std::map<std::uint32_t, std::uint32_t> ground;

  void apply(const v1::View& view) {
    for (const std::uint32_t id : view.gone()) EXPECT_EQ(things.erase(id), 1);
    for (const v1::ThingView& thing : view.things()) things[thing.id()] = thing.SerializeAsString();
    for (const v1::SeatView& seat : view.seats()) seats[seat.seat()] = seat.SerializeAsString();
    for (const v1::GroundPatch& patch : view.ground())
      for (int index = 0; index < patch.heights_size(); ++index)
        ground[patch.x() + index] = patch.heights(index);
  }
  bool operator==(const Picture&) const = default;
};

Settings bots_for(int ticks) {
  return settings_for({.choices = {.ticks = ticks}, .seats = 4, .pacing = wire::Pacing::Lockstep, .bots = 4});
}

TEST(Subscription, AKeyframeAndItsChangesAddUpToTheWorld) {
  FakeNetwork network(bots_for(500));
  const Probe& thin = network.probe("role: ROLE_SPECTATOR subscription { view: true }");
  network.run_to_tick(500);
  Picture built;
  built.apply(thin.last(v1::Envelope::kKeyframe).keyframe().view());
  const Picture first = built;
  for (const v1::Envelope& message : thin.messages) built.apply(message.tick().changes());

  v1::View view;
  view::write_view(network.match.world(), view);
  Picture whole;
  whole.apply(view);
  EXPECT_TRUE(built == whole);
  EXPECT_EQ(whole.things.size(), network.match.world().thing_count());
  EXPECT_TRUE(first.ground != whole.ground) << "no crater was dug, so patches went untested";
}

TEST(Subscription, EventsAreThoseOfTheTypesAskedFor) {
  FakeNetwork network(bots_for(300));
  const Probe& all = network.probe("role: ROLE_SPECTATOR subscription { all_events: true }");
  const Probe& kills = network.probe("role: ROLE_SPECTATOR subscription { event_types: EVENT_TYPE_KILL }");
  network.run_to_tick(300);
  std::vector<std::string> wanted;
  std::vector<std::string> got;
  for (const v1::Envelope& message : all.messages) {
    for (const v1::Event& event : message.tick().events())
      if (event.type() == v1::EVENT_TYPE_KILL) wanted.push_back(event.SerializeAsString());
  }
  for (const v1::Envelope& message : kills.messages)
    for (const v1::Event& event : message.tick().events()) got.push_back(event.SerializeAsString());
  EXPECT_FALSE(wanted.empty());
  EXPECT_EQ(got, wanted);
}

TEST(Subscription, ATickIsEncodedOnceForAllWhoWantTheSame) {
  FakeNetwork network(settings_for({.seats = 1, .bots = 1}));
  const Probe& first = network.probe("role: ROLE_SPECTATOR subscription { inputs: true }");
  const Probe& thin = network.probe("role: ROLE_SPECTATOR subscription { view: true }");
  const Probe& second = network.probe("role: ROLE_SPECTATOR subscription { inputs: true }");
  network.run_to_tick(3);
  EXPECT_EQ(first.latest, second.latest);
  EXPECT_NE(first.latest, thin.latest);
}

TEST(Subscription, AThinClientCanHaveTheCellsOfBurstsAndThePuffsOfCascades) {
  support::TestWorld scene;
  scene.explosion("cells").style = sim::Style::Burst;
  scene.explosion("puffs").style = sim::Style::Cascade;
  scene.set_off("cells", {1000, 120});
  scene.set_off("puffs", {1200, 120});
  FakeNetwork network({.stage = scene.world().stage, .bots = 2}, scene.world());
  const Probe& thin =
      network.probe("role: ROLE_SPECTATOR subscription { explosions: true all_events: true }");
  network.run_to_tick(1);

  const v1::SealedTick tick = thin.last(v1::Envelope::kTick).tick();
  ASSERT_EQ(tick.explosions_size(), 2);
  for (const v1::ExplosionView& shown : tick.explosions()) {
    const v1::Event& event = tick.events(static_cast<int>(shown.event()));
    EXPECT_EQ(event.explosion(), shown.explosion());
    if (shown.explosion() == "cells") {
      const sim::BurstFrame frame =
          sim::burst_frame(scene.world(), {}, {{1000, 120}, false, event.seed()}, 2);
      ASSERT_EQ(shown.frames_size(), sim::burst_frame_count({}));
      ASSERT_EQ(shown.frames(2).cells_size(), frame.cells.size());
      EXPECT_EQ(shown.frames(2).cells(0).x(), frame.cells.at(0).centre.x);
    } else {
      ASSERT_EQ(shown.puffs_size(), sim::cascade_layout({}, event.seed()).size());
      for (const v1::PuffView& puff : shown.puffs())
        EXPECT_EQ(puff.poses_size(), sim::CascadeOptions{}.frames);
      EXPECT_EQ(shown.puffs(0).poses(0).x(), 1200);
    }
  }
}

TEST(Subscription, AFourSeatReplicaNeedsUnderAKilobyteASecond) {
  FakeNetwork network(settings_for({.seats = 4, .bots = 3}));
  const FakeClient& player = network.add(bot_options());
  network.run_for(1s);
  const std::size_t down = player.link->down.total_bytes;
  const std::size_t up = player.link->up.total_bytes;
  network.run_for(60s);
  const std::size_t down_rate = (player.link->down.total_bytes - down) / 60;
  const std::size_t up_rate = (player.link->up.total_bytes - up) / 60;
  EXPECT_LT(down_rate + up_rate, 500);
  std::cout << down << " bytes to join, then " << down_rate << " a second down and " << up_rate << " up\n";
}

}  // namespace
}  // namespace sortie::match
