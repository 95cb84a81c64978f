// Plays two recordings side by side, and finds where they part.
#pragma once

#include <optional>

#include "codec/difference.h"
#include "recording/playback.h"

namespace sortie::recording {

struct Divergence {
  // The tick that was being played. For worlds that differ before either plays one, the first that both have.
  sim::Tick tick = 0;
  codec::Difference difference;
};

// The first of each kind, over the ticks that both have.
struct Comparison {
  std::optional<codec::Difference> setup;
  std::optional<Divergence> input;  // Keys, or the schedule; up to the tick on which the worlds part.
  std::optional<Divergence> world;
  bool differ_at_start = false;
};

// Throws std::invalid_argument if they have no tick in common.
Comparison compare(Playback& left, Playback& right);

}  // namespace sortie::recording
