// Puts a finding into words.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "fuzz/order/witness.h"

namespace sortie::fuzz {

// The few facts that best tell two outcomes apart, those about the aspect in question first.
struct Contrast {
  std::vector<std::string> one;
  std::vector<std::string> another;
};

Contrast contrast(const sim::World& before, const sim::State& one, const sim::State& another, Aspect aspect);

// Of the natural order and the witness's.
Contrast contrast(const Scene& scene, const Witness& witness);

// The first of the mission's limits that the tick meets, in the natural order or the witness's.
std::optional<sim::LimitMet> limit_met(const Scene& scene, const Witness& witness);

// "ONE; `change`, ANOTHER".
std::string sentence_of(const Contrast& contrast, const std::string& change);

// "shot 12 hits ox 3 before bomb 9 hits ox 3: seat 1 pays 200 for ox 3; the other way round, seat 2 pays
// ...".
std::string explain(const Scene& scene, const Witness& witness);

}  // namespace sortie::fuzz
