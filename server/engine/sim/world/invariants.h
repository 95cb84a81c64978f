// What must hold of a whole world between ticks. Checking it reads every row, so `step` asserts it only in
// builds with SORTIE_SLOW_ASSERTIONS: the tests', the sanitizers' and libFuzzer's. `sortie fuzz` asks for
// itself.
#pragma once

#include <optional>

#include "sim/world/world.h"

namespace sortie::sim {

struct BrokenInvariant {
  const char* rule;  // "table", "blockmap" or "hash"
  const char* message;
  ThingId thing;  // that it is about, if there is one
};

std::optional<BrokenInvariant> find_broken_invariant(const World& world);

}  // namespace sortie::sim
