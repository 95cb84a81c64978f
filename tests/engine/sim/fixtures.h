// What the simulation's tests have in common.
#pragma once

#include <gmock/gmock.h>

#include "support/test_world.h"

namespace sortie::sim {

using support::TestWorld;
using ::testing::AllOf;
using ::testing::Contains;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;

// For what holds under either ruleset.
class BothRulesets : public ::testing::TestWithParam<Ruleset> {};

INSTANTIATE_TEST_SUITE_P(Sim, BothRulesets, ::testing::Values(Ruleset::Fair, Ruleset::Classic),
                         [](const auto& test) { return std::string(name_of(test.param)); });

// The centre of something 16 pixels high that stands on a scene's ground.
inline constexpr int kStanding = TestWorld::kGround + 8;

}  // namespace sortie::sim
