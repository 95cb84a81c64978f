#include "sim/core/digest.h"

#include <xxhash.h>

namespace sortie::sim {

std::uint64_t Digest::finish() const { return XXH3_64bits_withSeed(bytes_.data(), size_, seed_); }

// Kept out of the flattened hash of the globals, which would hold a copy of XXH3 for each field.
[[gnu::noinline]] void Digest::end_piece() {
  seed_ = finish();
  size_ = 0;
}

}  // namespace sortie::sim
