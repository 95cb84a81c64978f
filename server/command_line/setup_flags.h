// The command-line options that fill in mission::SetupOptions.
#pragma once

#include <iosfwd>
#include <string>
#include <utility>
#include <vector>

#include "command_line/option.h"
#include "mission/parse.h"
#include "mission/setup_options.h"

namespace sortie::command_line {

// --mission, --rules, --seed and --ticks; then a command's `own` options; then --mode, --crew, --goal,
// --lives, --score-limit, --level, --friendly-fire, --seeded-start, --missiles, --wounded and --switch.
std::vector<Option> setup_flags(mission::SetupOptions& choices, std::vector<Option> own = {});

// Loads the chosen missions, and writes each warning as a line. Throws mission::LoadError.
sim::Mission load_mission(const mission::SetupOptions& choices, std::ostream& warnings,
                          mission::Reading reading = mission::Reading::Match);

// --switch NAME=on|off, by itself.
Option switch_option(std::vector<sim::SwitchSetting>& settings);

// The words of an enumeration that has `names`, for choice.
template <sim::Enumeration T>
std::vector<std::pair<std::string, T>> meanings() {
  std::vector<std::pair<std::string, T>> all;
  for (const std::string_view word : names(T{})) all.emplace_back(word, static_cast<T>(all.size()));
  return all;
}

}  // namespace sortie::command_line
