// Finds the first thing and field in which two states, or two setups, differ.
#pragma once

#include <optional>
#include <string>

#include "sim/world/world.h"

namespace sortie::codec {

// All of it is safe to print.
struct Difference {
  sim::ThingId thing;   // No thing if the subject is something else.
  std::string subject;  // "thing 12 (bomb)", "seat 1", "explosion 0", "world" or "setup".
  std::string field;    // "vx", "ground[310]", "mission.game.lives".
  std::string left;     // Its value in the first,
  std::string right;    // and in the second.
};

// Things come first, by slot, and bookkeeping outside the hash last. Whether a thing is asleep makes no
// difference, and nor does what a free row once held. `stage` only names the kinds.
std::optional<Difference> first_difference(const sim::Stage& stage, const sim::State& left,
                                           const sim::State& right);

std::optional<Difference> first_difference(const sim::Setup& left, const sim::Setup& right);

// "thing 12 (bomb): vx is 3.5 against 4".
std::string to_string(const Difference& difference);

}  // namespace sortie::codec
