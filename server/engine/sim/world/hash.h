// The state hash: a wrapping sum of XXH3 over the canonical encodings of the globals, each row of the table
// of things and each stretch of ground. It covers whatever can affect a later tick.
#pragma once

#include <cstdint>

#include "sim/world/world.h"

namespace sortie::sim {

// Hashes only the globals and what is awake; the world keeps the sum of the rest.
std::uint64_t state_hash(const World& world);

// The same value, worked out from nothing but the state, the seed and the rules version.
std::uint64_t full_hash(const World& world);

// The terms of the sum.
inline constexpr int kStretchColumns = 64;
std::uint64_t hash_of_thing(const Thing& thing, std::uint32_t rules_version = kFirstRulesVersion);
std::uint64_t hash_of_stretch(const State& state, int stretch);
// The sum over the ground and the rows that are asleep.
std::uint64_t resting_hash_of(const State& state, std::uint32_t rules_version = kFirstRulesVersion);
inline std::uint64_t resting_hash_of(const World& world) {
  return resting_hash_of(world, world.stage->rules_version());
}

}  // namespace sortie::sim
