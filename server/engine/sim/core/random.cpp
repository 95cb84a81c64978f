#include "sim/core/random.h"

#include "sim/core/digest.h"

namespace sortie::sim {

std::uint64_t random_bits(std::uint64_t seed, std::initializer_list<std::int64_t> key) {
  // The seed is hashed as data: XXH3 mixes its own seed into short inputs too weakly to keep streams apart.
  Digest digest(0);
  digest.add(seed);
  for (const std::int64_t part : key) digest.add(part);
  return digest.finish();
}

int random_between(int low, int high, std::uint64_t seed, std::initializer_list<std::int64_t> key) {
  const auto count = static_cast<std::uint64_t>(std::int64_t{high} - low + 1);
  return static_cast<int>(low + static_cast<std::int64_t>(random_bits(seed, key) % count));
}

}  // namespace sortie::sim
