// What tells one finding from another. It holds no id, place or number, so it is the same in every run.
#pragma once

#include <compare>
#include <string>

#include "fuzz/order/compare.h"

namespace sortie::fuzz {

// Stands for the point of order in the signature of a broken invariant.
inline constexpr std::string_view kInvariant = "invariant";

struct Signature {
  std::string point;
  std::string rule;
  // Categories of thing, or styles of explosion, joined by "+". Kinds of one category obey the same rules.
  std::string kinds;
  std::string differs;

  [[nodiscard]] bool is_invariant() const { return point == kInvariant; }
  // As in "contacts/destroy/ox/score".
  [[nodiscard]] std::string text() const { return point + '/' + rule + '/' + kinds + '/' + differs; }

  friend auto operator<=>(const Signature&, const Signature&) = default;
};

// Two neighbours in a list, in their natural order, whose swap changes the outcome.
struct Swap {
  sim::ChoicePoint point = sim::ChoicePoint::Moves;
  sim::Item first;
  sim::Item second;
};

// `unswapped` and `swapped` are the events on either side of the swap.
Signature signature_of(const sim::Stage& stage, const Swap& swap, Aspect aspect, const sim::Events& unswapped,
                       const sim::Events& swapped);

// For a swap that matters only through the order of a later list, which has signatures of its own.
Signature knock_on_signature(sim::ChoicePoint point);

// Any swap of two things that throw debris changes the seed, so all of those share this one.
Signature debris_seed_signature();

}  // namespace sortie::fuzz
