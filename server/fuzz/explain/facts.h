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

// "ox 12", "seat 1's plane", or "a new shot" for what was not in the world `before`.
std::string name_of(const sim::World& before, sim::ThingId thing, int kind);

// What happened: "seat 1 pays 200 for ox 12".
std::vector<Fact> facts_of_events(const sim::World& before, const sim::Events& events);

// How things stand, leaving out much of what is the same in `other_outcome`: "ox 12 has 30 health".
std::vector<Fact> facts_of_state(const sim::World& before, const sim::State& after,
                                 const sim::State& other_outcome);

}  // namespace sortie::fuzz
