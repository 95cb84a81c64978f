#include "client-cli/duel.h"

#include <iostream>

#include <fmt/format.h>

#include "command_line/setup_flags.h"
#include "pilot/duel.h"

namespace sortie::cli {
namespace {

struct DuelSettings {
  std::optional<pilot::Skill> first;
  std::optional<pilot::Skill> second;
  mission::SetupOptions choices;
  int duels = 200;
  bool json = false;
};

std::string duellist_json(pilot::Skill skill, const pilot::DuelRecord& record) {
  return fmt::format(R"({{"skill":"{}","wins":{},"deaths":{},"crashes":{}}})", sim::name_of(skill),
                     record.wins, record.deaths, record.crashes);
}

std::string duellist_line(pilot::Skill skill, const pilot::DuelRecord& record, int duels) {
  return fmt::format("{} won {} ({:.1f}%) and lost {} planes, {} of them flown into the ground.\n",
                     sim::name_of(skill), record.wins, 100.0 * record.wins / duels, record.deaths,
                     record.crashes);
}

command_line::ExitCode hold_duels(const DuelSettings& settings) {
  const sim::Setup setup =
      mission::make_setup(settings.choices, command_line::load_mission(settings.choices, std::cerr), 2);
  const pilot::DuelSeries series = pilot::fight_duels(setup.mission, setup.ruleset, *settings.first,
                                                      *settings.second, settings.duels, setup.seed);
  if (settings.json) {
    std::cout << fmt::format(R"({{"duels":{},"draws":{},"first_seat_wins":{},"pilots":[{},{}]}})",
                             settings.duels, series.draws, series.first_seat_wins,
                             duellist_json(*settings.first, series.first),
                             duellist_json(*settings.second, series.second))
              << '\n';
  } else {
    std::cout << duellist_line(*settings.first, series.first, settings.duels)
              << duellist_line(*settings.second, series.second, settings.duels)
              << fmt::format("Of {} duels, {} were drawn and {} won from seat 0.\n", settings.duels,
                             series.draws, series.first_seat_wins);
  }
  return command_line::ExitCode::Fine;
}

}  // namespace

command_line::Command duel_command() {
  using command_line::choice;
  auto settings = std::make_shared<DuelSettings>();
  const auto skills = command_line::meanings<pilot::Skill>();
  std::vector options = command_line::setup_flags(
      settings->choices, {choice("FIRST", settings->first, skills, "One pilot's skill").required(),
                          choice("SECOND", settings->second, skills, "The other's").required(),
                          command_line::option("--duels", settings->duels, "How many").range(1, 1'000'000),
                          command_line::flag("--json", settings->json, "Print JSON")});
  // How a duel starts and ends is fixed.
  std::erase_if(options, [](const command_line::Option& option) {
    constexpr auto kFixed = sim::words("--ticks", "--mode", "--crew", "--goal", "--lives", "--score-limit",
                                       "--friendly-fire", "--seeded-start");
    return std::ranges::find(kFixed, option.names) != kFixed.end();
  });
  return {
      .name = "duel",
      .summary = "Measure one skill level of the bots against another",
      .details = fmt::format(
          "Each seed is flown twice from a seeded start, with the seats swapped. A duel ends when a pilot\n"
          "has lost {} planes, or after {} ticks, and whoever has lost fewer wins.",
          pilot::kDuelLives, pilot::kDuelTicks),
      .examples = {"sortie duel ace veteran", "sortie duel veteran novice --mission depot --duels 50 --json"},
      .options = std::move(options),
      .run = [settings] { return hold_duels(*settings); }};
}

}  // namespace sortie::cli
