#include "client-cli/solo/scores.h"

#include <iostream>
#include <memory>

#include <fmt/format.h>

#include "client-cli/solo/game_options.h"
#include "client-cli/solo/score_folder.h"
#include "codec/json.h"
#include "codec/phrases.h"
#include "codec/teams.h"
#include "recording/file.h"
#include "solo/verify.h"
#include "text/text.h"

namespace sortie::cli {
namespace {

struct ScoresSettings {
  std::vector<std::filesystem::path> files;
  bool verify = false;
  bool json = false;
};

solo::Verdict verify_levels(const std::vector<std::filesystem::path>& files) {
  std::vector<recording::Playback> levels;
  levels.reserve(files.size());
  for (const std::filesystem::path& file : files) levels.push_back(recording::open_playback(file));
  return solo::verify(levels, standard_solo_mission());
}

command_line::ExitCode score_recordings(const ScoresSettings& settings) {
  const solo::Verdict verdict = verify_levels(settings.files);
  const bool whole = verdict.flaw.empty();
  if (settings.json) {
    codec::Json json = whole ? codec::Json::parse(career_json(verdict.career, verdict.level))
                             : codec::Json{{"flaw", verdict.flaw}};
    json["ranked"] = whole && verdict.unranked.empty();
    std::cout << codec::to_line(json) << '\n';
  } else if (whole) {
    std::cout << career_text(verdict.career, verdict.level) << '\n';
    if (!verdict.unranked.empty()) std::cout << "It could be no high score: " << verdict.unranked << ".\n";
  } else {
    std::cout << "Not one whole game: " << verdict.flaw << ".\n";
  }
  return whole ? command_line::ExitCode::Fine : command_line::ExitCode::Found;
}

// Empty if its recordings prove it.
std::string doubt_about(const solo::HighScore& entry) try {
  const std::vector<std::filesystem::path> files = recordings_of(entry);
  if (files.empty()) return "its recordings are gone";
  const solo::Verdict verdict = verify_levels(files);
  if (!verdict.flaw.empty()) return verdict.flaw;
  if (!verdict.unranked.empty()) return verdict.unranked;
  const solo::Career& career = verdict.career;
  const bool same = career.score() == entry.score && career.medals() == entry.medals &&
                    career.ribbons() == entry.ribbons && verdict.level == entry.level;
  return same ? "" : "its recordings give " + career_text(career, verdict.level);
} catch (const std::runtime_error& error) {
  return text::printable(error.what());
}

command_line::ExitCode list_high_scores(const ScoresSettings& settings) {
  const solo::HighScores scores = read_high_scores();
  codec::Table table{{"", "name", "score", "medals", "ribbons", "level", ""}};
  codec::Json rows = codec::Json::array();
  bool doubtful = false;
  for (const solo::HighScore& entry : scores.entries()) {
    const bool checked = settings.verify && entry.was_played();
    const std::string doubt = checked ? doubt_about(entry) : "";
    doubtful |= !doubt.empty();
    table.push_back({std::to_string(table.size()), entry.name, codec::points_text(entry.score),
                     std::to_string(entry.medals), std::to_string(entry.ribbons), std::to_string(entry.level),
                     checked && doubt.empty() ? "verified" : doubt});
    rows.push_back({{"name", entry.name},
                    {"score", entry.score},
                    {"medals", entry.medals},
                    {"ribbons", entry.ribbons},
                    {"level", entry.level}});
    if (checked) rows.back()["verified"] = doubt.empty();
  }
  std::cout << (settings.json ? codec::to_line({{"scores", rows}}) + '\n'
                              : codec::table_text(table, "><>>>><"));
  return doubtful ? command_line::ExitCode::Found : command_line::ExitCode::Fine;
}

}  // namespace

command_line::Command scores_command() {
  using command_line::flag;
  auto settings = std::make_shared<ScoresSettings>();
  return {.name = "scores",
          .summary = "Show the solo game's high scores, or work out a game's score from its recordings",
          .examples = {"sortie scores --verify", "sortie scores solo-*.sortie"},
          .options = {command_line::option("FILE", settings->files, "The recordings of one game's levels"),
                      flag("--verify", settings->verify, "Play each high score's recordings again"),
                      flag("--json", settings->json, "Print JSON")},
          .run = [settings] {
            return settings->files.empty() ? list_high_scores(*settings) : score_recordings(*settings);
          }};
}

}  // namespace sortie::cli
