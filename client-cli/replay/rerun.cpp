// `sortie replay rerun`: the same inputs under other rules.
#include <iostream>

#include <fmt/format.h>

#include "client-cli/replay/condition.h"
#include "client-cli/replay/divergence.h"
#include "client-cli/replay/replay.h"
#include "codec/scoreboard.h"
#include "command_line/setup_flags.h"
#include "recording/analysis/copy.h"
#include "recording/file.h"
#include "recording/result.h"

namespace sortie::cli {
namespace {

struct RerunSettings {
  std::filesystem::path file;
  std::optional<sim::Ruleset> ruleset;
  std::vector<sim::SwitchSetting> switches;
  std::optional<std::filesystem::path> record;
  bool json = false;
};

void print_divergences(const recording::Rerun& outcome) {
  if (!outcome.first) {
    std::cout << "The match goes the same way.\n";
    return;
  }
  std::cout << "The match first goes differently at " << divergence_text(*outcome.first) << '\n';
  if (outcome.of_seats)
    std::cout << "A plane or a score first differs at " << divergence_text(*outcome.of_seats) << '\n';
  else
    std::cout << "No plane and no score ever differs.\n";
}

command_line::ExitCode rerun_recording(const RerunSettings& settings) {
  if (!settings.ruleset && settings.switches.empty())
    throw std::invalid_argument("give --rules, --switch or both");
  recording::Playback playback = recording::open_playback(settings.file);
  const auto recorded = playback.world().stage;
  std::vector<sim::SwitchSetting> switches =
      settings.ruleset ? std::vector<sim::SwitchSetting>{} : recorded->mission().switches;
  mission::lay_switches(settings.switches, switches);
  std::optional<recording::CopyTarget> target;
  if (settings.record) target = {recording::new_file(*settings.record), recording::sha256_of(settings.file)};
  const recording::Rerun outcome =
      recording::rerun(playback, settings.ruleset.value_or(recorded->setup.ruleset), switches, target);

  const v1::Scoreboard board = recording::make_scoreboard(outcome.last, playback.lineup(), outcome.ledger);
  const std::string_view rules = sim::rules_name(outcome.last.stage->setup);
  if (settings.json) {
    const codec::Json more{
        {"rules", rules},
        {"first_difference", divergence_json(outcome.first)},
        {"first_seat_difference", divergence_json(outcome.of_seats)},
        {"recorded", codec::Json::parse(codec::result_line(recording::make_scoreboard(playback)))}};
    std::cout << codec::result_line(board, codec::to_line(more)) << '\n';
  } else {
    std::cout << fmt::format(
        "As recorded, under {} rules:\n{}\nUnder {} rules:\n{}\n", sim::rules_name(recorded->setup),
        codec::scoreboard_text(recording::make_scoreboard(playback)), rules, codec::scoreboard_text(board));
    print_divergences(outcome);
  }
  return std::max(outcome.first ? command_line::ExitCode::Found : command_line::ExitCode::Fine,
                  report_condition(playback));
}

}  // namespace

command_line::Command replay_rerun_command() {
  auto settings = std::make_shared<RerunSettings>();
  return {
      .name = "rerun",
      .summary = "Play the same inputs under other rules, and say where the match first goes differently",
      .details = "Each difference gives the recorded value first. The exit status is 1 if there is any.",
      .examples = {"sortie replay rerun match.sortie --rules classic",
                   "sortie replay rerun match.sortie --switch live_links=off --record cured.sortie"},
      .options = {recording_argument(settings->file),
                  command_line::choice("--rules", settings->ruleset, command_line::meanings<sim::Ruleset>(),
                                       "The ruleset, without the mission's own switches"),
                  command_line::switch_option(settings->switches),
                  command_line::option("--record", settings->record, "Write the new match to this new file"),
                  json_flag(settings->json)},
      .run = [settings] { return rerun_recording(*settings); }};
}

}  // namespace sortie::cli
