// Plays seeded storms. SORTIE_STORMS says how many, and SORTIE_STORM_SEED the first one's seed.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <functional>
#include <string>

#include <gtest/gtest.h>

namespace sortie::support {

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

}  // namespace sortie::support
