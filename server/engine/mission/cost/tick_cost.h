// Estimates, from a mission alone and without building anything, the most instructions that one tick of it
// can take on a server. tests/worst_tick searches for missions that take more.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/mission/mission.h"

namespace sortie::mission {

// What a server allows unless it is told otherwise, in millions of instructions.
inline constexpr int kDefaultMaxTickCost = 1000;

struct CostPart {
  double instructions = 0;
  std::string cause;
  std::string remedy;
};

struct TickCost {
  double instructions = 0;
  std::vector<CostPart> parts;  // the largest first
};

// With a bot in every seat, under any ruleset and any settings of the game. The mission must have passed
// sim::find_fault.
TickCost worst_tick_cost(const sim::Mission& mission, int seats = sim::kMaxSeats);

// Rounded up.
std::int64_t in_millions(double instructions);

// If it is more than so many millions: by how much, why, and what to lower.
std::optional<std::string> excess_cost(const TickCost& cost, int millions);

}  // namespace sortie::mission
