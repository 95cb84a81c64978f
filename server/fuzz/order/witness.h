// The counterexample for one signature in one scene.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "fuzz/order/signature.h"

namespace sortie::fuzz {

struct Witness {
  Signature signature;

  // Where order mattered: a schedule that ends otherwise than the natural one, and the last of its swaps.
  sim::Schedule schedule;
  std::int64_t swaps = 0;
  Swap decisive;
  Aspect aspect = Aspect::Cosmetic;

  // Where an invariant broke: how, in words, and any other scene that should have ended alike.
  std::string violation;
  std::optional<Scene> twin;
};

// At most one for each signature.
using Witnesses = std::vector<Witness>;

}  // namespace sortie::fuzz
