// Harms merge to the same total in any order, which is what lets a phase go together.
#include "sim/rules/harm.h"

#include <tuple>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace sortie::sim {
namespace {

// All but the victim. This stops compiling when Harm gains a member, so none goes untested.
auto effects_of(Harm& harm) {
  auto& [victim, results, light_hits, shots, damage, from_ground, alerted, burned, injury, grace, push_x,
         push_y, rams, ram_velocity, ram_away, blame, culpable, rammers, struck] = harm;
  return std::tie(results, light_hits, shots, damage, from_ground, alerted, burned, injury, grace, push_x,
                  push_y, rams, ram_velocity.x, ram_velocity.y, ram_away.x, ram_away.y, blame.bits, culpable,
                  rammers.bits, struck.value);
}

Harm any_harm() {
  const auto draw = []<typename Field>(Field& field) {
    const int number = *rc::gen::resize(100, rc::gen::inRange(-1'000'000, 1'000'000));
    field = static_cast<Field>(std::is_same_v<Field, bool> ? number & 1 : number);
  };
  Harm harm{.victim = {1}};
  std::apply([&](auto&... fields) { (draw(fields), ...); }, effects_of(harm));
  return harm;
}

Harm merged(Harm total, const Harm& more) {
  merge(total, more);
  return total;
}

RC_GTEST_PROP(MergingHarms, Commutes, ()) {
  const Harm a = any_harm();
  const Harm b = any_harm();
  RC_ASSERT(merged(a, b) == merged(b, a));
}

RC_GTEST_PROP(MergingHarms, Associates, ()) {
  const Harm a = any_harm();
  const Harm b = any_harm();
  const Harm c = any_harm();
  RC_ASSERT(merged(merged(a, b), c) == merged(a, merged(b, c)));
}

// A phase starts each victim from an empty harm.
RC_GTEST_PROP(MergingHarms, LosesNothingButWhatARocketStruck, ()) {
  Harm harm = any_harm();
  harm.injury = magnitude(harm.injury);
  harm.grace = magnitude(harm.grace);
  const Harm total = merged({.victim = harm.victim}, harm);
  harm.struck = {};
  RC_ASSERT(total == harm);
}

}  // namespace
}  // namespace sortie::sim
