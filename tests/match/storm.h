// What the storms share. SORTIE_STORMS says how many are played, and SORTIE_STORM_SEED the first one's seed.
#pragma once

#include <cstdlib>

#include <gtest/gtest.h>

#include "fake_network.h"

namespace sortie::match {

inline Conditions draw_conditions(FakeNetwork& network) {
  return {.delay = network.draw(150ms),
          .jitter = network.draw(80ms),
          .stall_per_mille = network.draw(30),
          .splits = network.draw(2) == 0};
}

// One draw to a statement, since compilers differ in the order of arguments, and a seed must not.
inline void cut_at_random(FakeNetwork& network, FakeClient& user, wire::Duration longest) {
  const bool noticed = network.draw(2) == 0;
  network.cut(user, network.draw(longest), noticed);
}

inline std::uint32_t from_environment(const char* name, std::uint32_t usual) {
  const char* const value = std::getenv(name);
  return value == nullptr ? usual : std::stoul(value);
}

// Stops at the first that fails. Returns how many were asked for.
inline std::uint32_t play_storms(std::uint32_t usual_count,
                                 const std::function<void(std::uint32_t seed)>& play) {
  const std::uint32_t first = from_environment("SORTIE_STORM_SEED", 1);
  const std::uint32_t storms = from_environment("SORTIE_STORMS", usual_count);
  for (std::uint32_t seed = first; seed < first + storms && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE("to repeat it: SORTIE_STORMS=1 SORTIE_STORM_SEED=" + std::to_string(seed));
    EXPECT_NO_THROW(play(seed));
  }
  return storms;
}

}  // namespace sortie::match
