// Counter-based random numbers: each is a function of its key alone, so drawing one never changes another.
#pragma once

#include <cstdint>
#include <initializer_list>

namespace sortie::sim {

std::uint64_t random_bits(std::uint64_t seed, std::initializer_list<std::int64_t> key);

// From `low` to `high`, both included.
int random_between(int low, int high, std::uint64_t seed, std::initializer_list<std::int64_t> key);

}  // namespace sortie::sim
