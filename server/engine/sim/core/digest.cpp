#include "sim/core/digest.h"

#include <xxhash.h>

namespace sortie::sim {

std::uint64_t Digest::hash_of_piece(std::size_t size) const {
  return XXH3_64bits_withSeed(bytes_.data(), size, seed_);
}

}  // namespace sortie::sim
