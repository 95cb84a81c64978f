#include "client-cli/solo/game_options.h"

#include <iostream>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "codec/json.h"
#include "command_line/setup_flags.h"
#include "mission/load.h"

namespace sortie::cli {

command_line::Option solo_option(std::optional<solo::Mode>& mode) {
  return command_line::choice("--solo", mode, command_line::meanings<solo::Mode>(),
                              fmt::format("Sopwith's solo game, on {} unless --mission names another map",
                                          solo::kStandardMission))
      .if_bare("computer");
}

solo::Game make_solo_game(mission::SetupOptions choices, solo::Mode mode, pilot::Skill enemies) {
  const std::initializer_list<std::pair<std::string_view, bool>> fixed{
      {"--mode", choices.mode.has_value()},
      {"--crew", choices.crew.has_value()},
      {"--goal", choices.goal.has_value()},
      {"--lives", choices.lives.has_value()},
      {"--score-limit", choices.score_limit.has_value()},
      {"--seeded-start", choices.seeded_start.has_value()}};
  for (const auto& [name, given] : fixed)
    if (given)
      throw std::invalid_argument(fmt::format("{} does not go with --solo, which has its own rules", name));

  if (choices.missions.empty()) choices.missions.emplace_back(solo::kStandardMission);
  sim::Setup setup =
      mission::make_setup(choices, command_line::load_mission(choices, std::cerr, mission::Reading::Solo), 1);
  return {std::move(setup.mission),
          {.mode = mode, .enemies = enemies, .ruleset = setup.ruleset, .seed = setup.seed}};
}

sim::Mission standard_solo_mission() { return mission::load_builtin(solo::kStandardMission).mission; }

std::string career_json(const solo::Career& career, int level) {
  codec::Json awards = codec::Json::array();
  for (const solo::Award award : career.awards()) awards.push_back(sim::name_of(award));
  return codec::to_line({{"level", level}, {"score", career.score()}, {"awards", awards}});
}

}  // namespace sortie::cli
