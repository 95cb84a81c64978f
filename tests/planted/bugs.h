// Bugs to plant in the rules of `fair`, by which the fuzzer is measured.
#pragma once

#include <cstdint>
#include <vector>

#include "fault_points.h"

namespace sortie::planted {

// What a scene must have for the bug to show.
enum class Needs : std::uint8_t { Little, ThreeThings, RareState };

struct Bug {
  const char* name;
  Needs needs;
  const char* signature;  // of a finding that it gives, or its start
  sim::FaultPoints code;
};

const std::vector<Bug>& all_bugs();

}  // namespace sortie::planted
