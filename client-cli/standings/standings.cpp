#include "client-cli/standings/standings.h"

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <iostream>
#include <memory>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <tuple>
#include <vector>

#include "client-cli/replay/batch.h"
#include "codec/league.h"
#include "recording/file.h"
#include "recording/result.h"

namespace sortie::cli {
namespace {

using command_line::ExitCode;

struct StandingsSettings {
  std::vector<std::filesystem::path> files;
  std::optional<unsigned> jobs;
  bool json = false;
  bool csv = false;
};

// What one file has to give.
struct Entry {
  ExitCode status = ExitCode::Fine;
  std::string left_out;  // Why it does not count, after the file's name; empty if it does.
  std::string match;     // Is the same for copies of one match.
  std::int64_t started = 0;
  v1::Scoreboard board;
};

Entry read_entry(const std::filesystem::path& path, Batch& batch) {
  const auto leave_out = [&](ExitCode status, const std::string& cause) {
    return Entry{status, disk::about_file(path, cause)};
  };
  try {
    recording::Playback playback = recording::open_playback(path);
    const std::string match = recording::match_key(playback);
    if (match.empty()) return leave_out(ExitCode::Fine, "it is a clip, a rerun or a scene, and not a match");
    batch.play_through(playback);
    if (playback.flaw()) return leave_out(ExitCode::Found, playback.flaw()->message);
    if (!playback.finished()) return leave_out(ExitCode::Fine, "it is unfinished");
    return {
        .match = match, .started = playback.label().started, .board = recording::make_scoreboard(playback)};
  } catch (const std::exception& error) {
    return {ExitCode::BadInput, error.what()};
  }
}

ExitCode print_standings(const StandingsSettings& settings) {
  if (settings.json && settings.csv) throw std::invalid_argument("give --json or --csv, not both");
  Batch batch(settings.files);
  std::vector<Entry> entries(batch.files().size());
  ExitCode status = ExitCode::Fine;
  std::set<std::string> matches;
  batch.run(
      settings.jobs, [&](std::size_t index) { entries[index] = read_entry(batch.files()[index], batch); },
      [&](std::size_t index) {
        Entry& entry = entries[index];
        if (entry.left_out.empty() && !matches.insert(entry.match).second)
          entry.left_out = disk::about_file(batch.files()[index], "its match is counted already");
        if (!entry.left_out.empty()) std::cerr << "sortie: left out " << entry.left_out << '\n';
        status = std::max(status, entry.status);
      });

  // In the order of play, so that each player has its latest name.
  std::ranges::sort(entries, {}, [](const Entry& entry) { return std::tie(entry.started, entry.match); });
  v1::League league;
  for (const Entry& entry : entries)
    if (entry.left_out.empty()) codec::add_match(league, entry.board);
  if (settings.json)
    std::cout << codec::to_line(codec::league_json(league)) << '\n';
  else
    std::cout << (settings.csv ? codec::league_csv(league) : codec::league_text(league));
  return status;
}

}  // namespace

command_line::Command standings_command() {
  using command_line::flag;
  auto settings = std::make_shared<StandingsSettings>();
  return {
      .name = "standings",
      .summary = "Make a league table from recordings",
      .details =
          "Each file is verified first. Clips, unfinished matches and second copies are left out, with a\n"
          "note. So is a file that fails (exit status 1) or cannot be opened (2); the table is still "
          "printed.",
      .examples = {"sortie standings recordings/", "sortie standings friday-*.sortie --csv > league.csv"},
      .options = {recordings_argument(settings->files), jobs_option(settings->jobs),
                  flag("--json", settings->json, "Print the line {\"matches\",\"players\"}"),
                  flag("--csv", settings->csv, "Print CSV, for a spreadsheet")},
      .run = [settings] { return print_standings(*settings); }};
}

}  // namespace sortie::cli
