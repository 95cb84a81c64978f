#include "mission/setup_options.h"

namespace sortie::mission {

sim::Mission with_time_limit(sim::Mission mission) {
  if (mission.game.time_limit == 0) mission.game.time_limit = kDefaultTimeLimit;
  return mission;
}

void lay_switches(const std::vector<sim::SwitchSetting>& chosen, std::vector<sim::SwitchSetting>& settings) {
  for (const sim::SwitchSetting& choice : chosen) {
    std::erase_if(settings, [&](const sim::SwitchSetting& setting) { return setting.name == choice.name; });
    settings.push_back(choice);
  }
}

sim::Setup make_setup(const SetupOptions& choices, sim::Mission mission, int seats) {
  sim::Game& game = mission.game;
  game.time_limit = choices.ticks.value_or(game.time_limit);
  game.mode = choices.mode.value_or(game.mode);
  game.crew = choices.crew.value_or(game.crew);
  game.goal = choices.goal.value_or(game.goal);
  game.lives = choices.lives.value_or(game.lives);
  game.score_limit = choices.score_limit.value_or(game.score_limit);
  game.level = choices.level.value_or(game.level);
  game.friendly_fire = choices.friendly_fire.value_or(game.friendly_fire);
  game.seeded_start = choices.seeded_start.value_or(game.seeded_start);
  game.missiles = choices.missiles.value_or(game.missiles);
  game.wounded = choices.wounded.value_or(game.wounded);
  game.protection = choices.protection.value_or(game.protection);
  lay_switches(choices.switches, mission.switches);
  return sim::make_setup(std::move(mission), choices.ruleset.value_or(sim::Ruleset::Fair), seats,
                         choices.seed.value_or(0));
}

}  // namespace sortie::mission
