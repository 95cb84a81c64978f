// What came of a tick, as short sentences that can be set against those of another order.
#pragma once

#include <string>
#include <vector>

#include "fuzz/order/compare.h"

namespace sortie::fuzz {

struct Fact {
  Aspect aspect = Aspect::Cosmetic;
  std::string text;

  friend auto operator<=>(const Fact&, const Fact&) = default;
};

// What happened: "seat 1 pays 200 for ox 12". `before` is of a scene with traceable explosions.
std::vector<Fact> facts_of_events(const sim::World& before, const sim::Events& events);

// How things stand, leaving out much of what is the same in `other_outcome`: "ox 12 has 30 health".
std::vector<Fact> facts_of_state(const sim::World& before, const sim::State& after,
                                 const sim::State& other_outcome);

}  // namespace sortie::fuzz
