// A client while an admin has its match paused, and afterwards.
#include <gmock/gmock.h>

#include "fake_network.h"

namespace sortie::match {
namespace {

TEST(Pause, AClientNeitherFliesOnNorSendsKeysAheadAndAnswersAtOnceAfterwards) {
  FakeNetwork network(settings_for({.seats = 1}));
  FakeClient& ann = network.add({}, {.delay = 20ms});
  network.run_to_tick(40);
  network.match.pause(true, network.now);
  network.run_for(10s);
  EXPECT_TRUE(ann.client.roster().paused);
  EXPECT_EQ(ann.client.interpolation(network.now).value().to.tick, 40);

  network.match.pause(false, network.now);
  network.run_to_tick(42);
  ann.client.keys().tap(sim::input::kThrottleUp);
  network.run_to_tick(44);
  EXPECT_EQ(network.match.world().seats[0].throttle, 1);
}

}  // namespace
}  // namespace sortie::match
