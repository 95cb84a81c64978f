// The command-line options that fill in Choices.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "command_line/option.h"
#include "scenario/choices.h"

namespace sortie::scenario {

// --mission, --rules, --seed and --ticks; then a command's `own` options; then --mode, --crew, --goal,
// --lives, --score-limit, --level, --friendly-fire, --seeded-start, --missiles, --wounded and --switch.
std::vector<command_line::Option> options(Choices& choices, std::vector<command_line::Option> own = {});

// --switch NAME=on|off, by itself.
command_line::Option switch_option(std::vector<sim::SwitchSetting>& settings);

// The words of an enumeration that has `names`, for command_line::choice.
template <sim::Enumeration T>
std::vector<std::pair<std::string, T>> meanings() {
  std::vector<std::pair<std::string, T>> all;
  for (const std::string_view word : names(T{})) {
    all.emplace_back(word, static_cast<T>(all.size()));
  }
  return all;
}

}  // namespace sortie::scenario
