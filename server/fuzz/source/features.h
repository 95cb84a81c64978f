// What guides the search: the distinct situations of the rules that a tick brings about. A scene is worth
// keeping if it has one that no scene before it had.
#pragma once

#include <cstdint>
#include <vector>

#include "fuzz/core/scene.h"

namespace sortie::fuzz {

// A hash of what the situation is.
using Feature = std::uint64_t;

// Sorted, and each once. `events` and `trace` are those of the scene's natural order.
std::vector<Feature> features_of(const sim::World& before, const sim::Events& events,
                                 const sim::Trace& trace);

}  // namespace sortie::fuzz
