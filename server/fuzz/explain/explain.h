// Puts a finding into words.
#pragma once

#include <string>

#include "fuzz/order/witness.h"

namespace sortie::fuzz {

// What is true of each of two outcomes and not of the other.
struct Contrast {
  std::string one;
  std::string another;
};

// `aspect` is described first.
Contrast contrast(const sim::World& before, const sim::State& one, const sim::State& another, Aspect aspect);

// "shot 12 hits ox 3 before bomb 9 does: seat 1 pays 200 for ox 3; the other way round, seat 2 pays ...".
std::string explain(const Scene& scene, const Witness& witness);

}  // namespace sortie::fuzz
