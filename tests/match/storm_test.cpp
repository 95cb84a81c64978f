// Whole matches on bad networks. SORTIE_STORMS says how many, and SORTIE_STORM_SEED the first one's seed.
#include <cstdlib>

#include <gmock/gmock.h>

#include "fake_network.h"
#include "sim/world/hash.h"

namespace sortie::match {
namespace {

std::uint32_t from_environment(const char* name, std::uint32_t usual) {
  const char* const value = std::getenv(name);
  return value == nullptr ? usual : std::stoul(value);
}

Weather draw_weather(FakeNetwork& network) {
  return {.delay = network.draw(150ms),
          .jitter = network.draw(80ms),
          .stall_per_mille = network.draw(30),
          .splits = network.draw(2) == 0};
}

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

// The first guest is never harmed for good, so the match is always played out.
void make_trouble(FakeNetwork& network) {
  Guest& victim = *std::next(network.guests.begin(), network.draw(static_cast<int>(network.guests.size())));
  const bool spared = &victim == &network.guests.front();
  switch (network.draw(8)) {
    case 0:
    case 1:
      return network.cut(victim, network.draw(2s), /*noticed=*/network.draw(2) == 0);
    case 2:
      victim.frozen_until = network.now + network.draw(4s);
      return;
    case 3:
      network.add({.spectator = true, .from_start = network.draw(2) == 0}, draw_weather(network));
      return;
    case 4:
      // Late enough, a newcomer would find the match over and open the next.
      if (network.match.world().tick < 30) network.add(bot_options(), draw_weather(network));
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

void weather_a_storm(std::uint32_t seed, StormCounts& counts) {
  FakeNetwork network(storm_settings(seed), seed);
  network.add(bot_options(), draw_weather(network));
  network.add({.readiness = client::Readiness::Ready}, draw_weather(network));
  network.run_until([&] { return network.guests.front().client.joined() && network.match.world().tick > 0; });
  while (!network.match.world().over()) {
    make_trouble(network);
    network.run_for(network.draw(1s));
  }
  const std::uint64_t hash = sim::state_hash(network.match.world());
  const auto is_gone = [](const Guest& guest) {
    return guest.client.left() || (!guest.client.failure().empty() && !guest.client.joined());
  };
  network.run_until([&] {
    return std::ranges::all_of(network.guests, [&](const Guest& guest) {
      return is_gone(guest) || guest.client.outcome() || !guest.client.failure().empty();
    });
  });

  for (const Guest& guest : network.guests) {
    if (is_gone(guest)) continue;
    ASSERT_EQ(guest.client.failure(), "");
    ASSERT_EQ(sim::state_hash(*guest.client.world()), hash);
    ASSERT_THAT(guest.desyncs, testing::IsEmpty());
    for (std::size_t index = 1; index < guest.ticks.size(); ++index) {
      ASSERT_EQ(guest.ticks[index].tick(), guest.ticks[index - 1].tick() + 1)
          << "a tick was shown twice or never";
    }
    ++counts.survivors;
    counts.returns += std::ranges::count(guest.notices, "The connection is back.");
  }
}

TEST(Storm, EverySurvivingReplicaEndsOnTheServersHashAndShowsEachTickOnce) {
  const std::uint32_t first = from_environment("SORTIE_STORM_SEED", 1);
  const std::uint32_t storms = from_environment("SORTIE_STORMS", 200);
  StormCounts counts;
  for (std::uint32_t seed = first; seed < first + storms && !HasFailure(); ++seed) {
    SCOPED_TRACE("to repeat it: SORTIE_STORMS=1 SORTIE_STORM_SEED=" + std::to_string(seed));
    EXPECT_NO_THROW(weather_a_storm(seed, counts));
  }
  EXPECT_GE(counts.survivors, storms);
  std::cout << storms << " matches, " << counts.survivors << " replicas at the end, " << counts.returns
            << " reconnections\n";
}

}  // namespace
}  // namespace sortie::match
