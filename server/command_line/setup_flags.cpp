#include "command_line/setup_flags.h"

#include <algorithm>
#include <iterator>
#include <ostream>
#include <stdexcept>

#include <fmt/format.h>

#include "mission/load.h"
#include "mission/named.h"

namespace sortie::command_line {
namespace {

// Takes its range from the field of the game that it sets.
Option game_number(std::string names, std::optional<int>& target, std::string_view field, std::string help) {
  sim::FieldInfo range;
  sim::Game::fields([&](std::string_view name, auto /*member*/, sim::FieldInfo info) {
    range = name == field ? info : range;
  });
  return option(std::move(names), target, std::move(help))
      .range(static_cast<double>(range.min), static_cast<double>(range.max));
}

Option game_toggle(std::string names, std::optional<bool>& target, std::string help) {
  return choice<bool>(std::move(names), target, {{"on", true}, {"off", false}}, std::move(help))
      .if_bare("on");
}

sim::SwitchSetting parse_switch(std::string_view text) {
  static constexpr auto kNames = names(sim::Switch{});
  const std::size_t equals = text.find('=');
  std::string name(text.substr(0, equals));
  std::ranges::replace(name, '-', '_');
  const auto which = mission::find_word(kNames, name);
  if (!which) {
    throw std::invalid_argument(fmt::format("--switch: unknown switch {}{}; there are {}", text::quote(name),
                                            text::did_you_mean(name, kNames), fmt::join(kNames, ", ")));
  }
  const std::string value =
      equals == std::string_view::npos ? "on" : text::lower_case(text.substr(equals + 1));
  if (value != "on" && value != "off") {
    throw std::invalid_argument(
        fmt::format("--switch {} must be on or off, not {}", name, text::quote(value)));
  }
  return {.name = static_cast<sim::Switch>(*which), .on = value == "on"};
}

}  // namespace

sim::Mission load_mission(const mission::SetupOptions& choices, std::ostream& warnings,
                          mission::Reading reading) {
  mission::Loaded loaded = mission::load_layers(choices.missions, reading);
  for (const mission::Diagnostic& warning : loaded.warnings)
    warnings << "warning: " << to_string(warning) << '\n';
  return std::move(loaded.mission);
}

Option switch_option(std::vector<sim::SwitchSetting>& settings) {
  return {.names = "--switch",
          .help = "Turn one quirk of the original games on or off, whatever the rules say",
          .arity = Option::Arity::Many,
          .store =
              [&settings](const std::string& text) {
                settings.push_back(parse_switch(text));
                return true;
              },
          .placeholder = "NAME=on|off",
          .splits_at_commas = true};
}

std::vector<Option> setup_flags(mission::SetupOptions& choices, std::vector<Option> own) {
  std::vector<Option> all{
      option("--mission", choices.missions,
             fmt::format(
                 "A .json or .sop file, or one of {}; later ones are laid over earlier ones (default: {})",
                 fmt::join(mission::builtin_names(), ", "), mission::kDefaultMission))
          .value_name("M"),
      choice("--rules", choices.ruleset, meanings<sim::Ruleset>(), "The ruleset (default: fair)"),
      option("--seed", choices.seed, "Where the random numbers come from"),
      game_number("--ticks", choices.ticks, "time_limit",
                  "The time limit, at ten ticks a second; 0 is none")};
  std::ranges::move(own, std::back_inserter(all));
  all.insert(
      all.end(),
      {choice("--mode", choices.mode, meanings<sim::Mode>(), "Who is whose ally"),
       game_number("--crew", choices.crew, "crew", "How many of the first seats cooperate"),
       choice("--goal", choices.goal, meanings<sim::Goal>(), "What wins"),
       game_number("--lives", choices.lives, "lives", "Planes for each seat; 0 is unlimited"),
       game_number("--score-limit", choices.score_limit, "score_limit", "The score that wins; 0 is none"),
       game_number("--level", choices.level, "level", "Faster planes, and tougher buildings that fire"),
       game_toggle("--friendly-fire", choices.friendly_fire, "Allies can hurt each other"),
       game_toggle("--seeded-start", choices.seeded_start, "Start in the air, at places drawn from the seed"),
       game_toggle("--missiles", choices.missiles, "Planes carry missiles and flares"),
       game_toggle("--wounded", choices.wounded, "A first light hit only wounds a plane"),
       game_number("--protection", choices.protection, "protection",
                   "Ticks for which nothing hurts a new plane, unless it fires"),
       switch_option(choices.switches)});
  return all;
}

}  // namespace sortie::command_line
