// Whole matches on bad networks.
#include "storm.h"

#include <gmock/gmock.h>

#include "sim/world/hash.h"

namespace sortie::match {
namespace {

Settings storm_settings(std::uint32_t seed) {
  Settings settings =
      settings_for({.choices = {.ruleset = seed % 3 == 0 ? sim::Ruleset::Classic : sim::Ruleset::Fair,
                                .seed = seed,
                                .ticks = 80,
                                .seeded_start = true},
                    .seats = 4,
                    .pacing = seed % 2 == 0 ? wire::Pacing::Lockstep : wire::Pacing::Realtime,
                    .fill = seed % 5 == 0});
  settings.timeouts.input = 1s;
  settings.timeouts.peer = 3s;
  return settings;
}

// The first client is never harmed for good, so the match is always played out.
void inject_fault(FakeNetwork& network) {
  FakeClient& victim =
      *std::next(network.clients.begin(), network.draw(static_cast<int>(network.clients.size())));
  const bool spared = &victim == &network.clients.front();
  switch (network.draw(8)) {
    case 0:
    case 1:
      return cut_at_random(network, victim, 2s);
    case 2:
      victim.frozen_until = network.now + network.draw(4s);
      return;
    case 3:
      network.add({.spectator = true, .from_start = network.draw(2) == 0}, draw_conditions(network));
      return;
    case 4:
      // Late enough, a newcomer would find the match over and open the next.
      if (network.match.world().tick < 30) network.add(bot_options(), draw_conditions(network));
      return;
    case 5:
      if (!spared && victim.client.online()) victim.client.leave();
      return;
    default:
      victim.client.keys().tap(static_cast<sim::Input>(network.draw(1024)));
  }
}

struct StormCounts {
  int survivors = 0;
  int returns = 0;
};

void play_storm(std::uint32_t seed, StormCounts& counts) {
  FakeNetwork network(storm_settings(seed), seed);
  network.add(bot_options(), draw_conditions(network));
  network.add({.readiness = client::Readiness::Ready}, draw_conditions(network));
  network.run_until(
      [&] { return network.clients.front().client.joined() && network.match.world().tick > 0; });
  while (!network.match.world().over()) {
    inject_fault(network);
    network.run_for(network.draw(1s));
  }
  const std::uint64_t hash = sim::state_hash(network.match.world());
  const auto is_gone = [](const FakeClient& user) {
    return user.client.left() || (!user.client.failure().empty() && !user.client.joined());
  };
  network.run_until([&] {
    return std::ranges::all_of(network.clients, [&](const FakeClient& user) {
      return is_gone(user) || user.client.outcome() || !user.client.failure().empty();
    });
  });

  for (const FakeClient& user : network.clients) {
    if (is_gone(user)) continue;
    ASSERT_EQ(user.client.failure(), "");
    ASSERT_EQ(sim::state_hash(*user.client.world()), hash);
    ASSERT_THAT(user.desyncs, testing::IsEmpty());
    for (std::size_t index = 1; index < user.ticks.size(); ++index) {
      ASSERT_EQ(user.ticks[index].tick(), user.ticks[index - 1].tick() + 1)
          << "a tick was shown twice or never";
    }
    ++counts.survivors;
    counts.returns += std::ranges::count(user.notices, "The connection is back.");
  }
}

TEST(Storm, EverySurvivingReplicaEndsOnTheServersHashAndShowsEachTickOnce) {
  StormCounts counts;
  const std::uint32_t storms =
      support::play_storms(200, [&](std::uint32_t seed) { play_storm(seed, counts); });
  EXPECT_GE(counts.survivors, storms);
  std::cout << storms << " matches, " << counts.survivors << " replicas at the end, " << counts.returns
            << " reconnections\n";
}

}  // namespace
}  // namespace sortie::match
