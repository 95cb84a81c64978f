#include "sim/core/digest.h"

#include <xxhash.h>

namespace sortie::sim {

// Kept out of the flattened functions of world/hash.cpp, which would hold a copy of XXH3 for each field.
[[gnu::noinline]] std::uint64_t Digest::hash_of_piece(std::size_t size) const {
  return XXH3_64bits_withSeed(bytes_.data(), size, seed_);
}

}  // namespace sortie::sim
