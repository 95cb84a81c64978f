// A source that enumerates instead of sampling: every scene of up to so many things that touch.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "fuzz/source/source.h"

namespace sortie::fuzz {

inline constexpr int kMostExhaustedThings = 5;

// The largest group that is tried in every order. Three things give six hits, and rarely a longer list of
// explosions. With more things, groups of seven and eight are too common to afford.
constexpr int exhaust_enumerates(int things) { return things <= 3 ? 8 : 6; }

// What an exhaustive run speaks for, in sentences.
struct ExhaustScope {
  int things = 0;
  std::vector<std::string> covers;
  std::vector<std::string> outside;

  bool operator==(const ExhaustScope&) const = default;
};

struct Exhaustion {
  Source source;
  // One for each choice of things and states, which it shows with every choice of seats and explosion, and
  // then one for each choice of triggers and seats.
  std::uint64_t runs = 0;
  ExhaustScope scope;
};

Exhaustion exhaust(sim::Setup setup, int things);

}  // namespace sortie::fuzz
