// A few lines of JSON can ask for a great deal. These missions load, and each of their ticks ends.
#include <gtest/gtest.h>

#include "flight.h"
#include "samples.h"

namespace sortie::mission {
namespace {

class Extremes : public testing::TestWithParam<sim::Ruleset> {
 protected:
  // A parked plane fires at whatever stands at column 104, from too far away to be hurt by it.
  static Flight shoot_at(const std::string& members) {
    Flight flight(from_json(R"("ground": [[32766, 30]], "runways": [{"x": 20}], )" + members), 1, GetParam());
    flight.hold(10, sim::input::kGun);
    flight.hold(30, 0);
    return flight;
  }
};

TEST_P(Extremes, AChainOfTenThousandBarrelsWithNoFuseAllGoesUp) {
  const Flight flight = shoot_at(R"(
      "kinds": {"barrel": {"fuse": 0}}, "explosions": {"blast": {"blast": {"reach": 8, "noise": 0}}},
      "limits": {"blast_work": 4000000},
      "switches": {"shared_blast_state": false},  // which would cut the chain short
      "things": [{"kind": "barrel", "x": 104, "repeat": 10000, "spacing": 3}])");
  EXPECT_EQ(flight.count(sim::EventType::Kill), 10'000);
  EXPECT_EQ(flight.world.thing_count(), 1);
}

TEST_P(Extremes, KindsThatDropThemselvesGoOnWithoutMultiplying) {
  const Flight flight = shoot_at(R"(
      "kinds": {"barrel": {"fuse": 0, "mass": 0, "drops": "barrel"}}, "explosions": {"blast": {"delay": 1}},
      "things": [{"kind": "barrel", "x": 104, "repeat": 2, "spacing": 10}])");
  EXPECT_GT(flight.count(sim::EventType::Drop), 20);
  EXPECT_LE(flight.world.thing_count(), 5);
}

TEST_P(Extremes, AnLSystemThatDoublesForSixtyLevelsStopsAtItsCap) {
  const Flight flight = shoot_at(R"(
      "kinds": {"barrel": {"explosions": ["x"]}}, "things": [{"kind": "barrel", "x": 104}],
      "explosions": {"x": {"cascade": {"layout": "l-system", "rules": {"A": "F[+A][-A]"}, "depth": 60,
                                       "level_ticks": 1, "max_nodes": 4096}}})");
  EXPECT_EQ(flight.count(sim::EventType::Puff), 4096);
}

INSTANTIATE_TEST_SUITE_P(UnderBothRulesets, Extremes,
                         testing::Values(sim::Ruleset::Fair, sim::Ruleset::Classic),
                         [](const auto& each) { return std::string(sim::name_of(each.param)); });

}  // namespace
}  // namespace sortie::mission
