// What a user may choose about a match, and the setup that follows. Every program that starts a match goes
// through here, so the same words give the same match everywhere.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/mission/setup.h"

namespace sortie::mission {

// What is left empty stays as the mission has it.
struct SetupOptions {
  std::vector<std::string> missions;  // Names or paths, each laid over those before it; none is the default.
  std::optional<sim::Ruleset> ruleset;  // Fair if empty.
  std::optional<std::uint64_t> seed;    // 0 if empty.
  std::optional<int> ticks;             // The time limit; 0 is none.
  std::optional<sim::Mode> mode;
  std::optional<int> crew;
  std::optional<sim::Goal> goal;
  std::optional<int> lives;
  std::optional<int> score_limit;
  std::optional<int> level;
  std::optional<bool> friendly_fire;
  std::optional<bool> seeded_start;
  std::optional<bool> missiles;
  std::optional<bool> wounded;
  std::optional<int> protection;
  std::vector<sim::SwitchSetting> switches;
};

// For a match that nobody is there to end: ten minutes.
inline constexpr int kDefaultTimeLimit = 6000;

// Gives that limit to a mission that has none.
sim::Mission with_time_limit(sim::Mission mission);

// Each of the chosen replaces any setting of the same switch.
void lay_switches(const std::vector<sim::SwitchSetting>& chosen, std::vector<sim::SwitchSetting>& settings);

// Lays the other choices over a mission from anywhere; it opens no file. Throws sim::InvalidData.
sim::Setup make_setup(const SetupOptions& choices, sim::Mission mission, int seats);

}  // namespace sortie::mission
