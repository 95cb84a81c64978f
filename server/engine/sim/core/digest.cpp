#include "sim/core/digest.h"

#include <xxhash.h>

namespace sortie::sim {

std::uint64_t Digest::finish() const { return XXH3_64bits_withSeed(bytes_.data(), size_, seed_); }

}  // namespace sortie::sim
