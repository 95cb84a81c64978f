// Changes that make a scene shorter to write down. Each may lose the finding, so the shrinker tries them.
#pragma once

#include <vector>

#include "fuzz/core/scene.h"

namespace sortie::fuzz {

// `start` is the first world of the state's stage.
using Simplification = void (*)(sim::State& state, const sim::World& start);

// Each puts some values back as a match starts with them.
std::vector<Simplification> value_simplifications();

// Each numbers the things that are left from the start again: their ids, their ranks, their links.
std::vector<Simplification> renumberings();

}  // namespace sortie::fuzz
