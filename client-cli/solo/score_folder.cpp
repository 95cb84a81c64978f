#include "client-cli/solo/score_folder.h"

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>

#include "client-cli/net/state_folder.h"
#include "disk/whole_file.h"
#include "recording/recording.h"

namespace sortie::cli {
namespace {

std::filesystem::path score_folder() { return net::state_folder() / "solo"; }
std::filesystem::path table_file() { return score_folder() / "high-scores"; }
std::string prefix_of(std::uint64_t game) { return fmt::format("solo-{}-level-", game); }

}  // namespace

solo::HighScores read_high_scores() try {
  const std::filesystem::path path = table_file();
  return std::filesystem::exists(path) ? solo::HighScores(disk::read_file(path, 1)) : solo::HighScores();
} catch (const std::invalid_argument& error) {
  throw disk::FileError(disk::about_file(table_file(), error.what()));
}

solo::HighScores open_high_scores() {
  disk::prepare_to_write(table_file());
  return read_high_scores();
}

void add_high_score(const solo::HighScore& entry, const solo::LevelRecordings& levels) {
  solo::HighScores table = read_high_scores();
  const std::optional<solo::HighScore> dropped = table.add(entry);
  if (!dropped) return;
  for (const auto& [level, bytes] : levels) save_level(score_folder(), entry.game, level, bytes);
  disk::write_file(table_file(), table.text());
  for (const std::filesystem::path& path : recordings_of(*dropped)) std::filesystem::remove(path);
}

std::vector<std::filesystem::path> recordings_of(const solo::HighScore& entry) {
  std::vector<std::filesystem::path> paths;
  for (const auto& file : std::filesystem::directory_iterator(score_folder()))
    if (file.path().filename().string().starts_with(prefix_of(entry.game))) paths.push_back(file.path());
  std::ranges::sort(paths);
  return paths;
}

std::filesystem::path save_level(const std::filesystem::path& folder, std::uint64_t game, int level,
                                 const std::string& bytes) {
  std::filesystem::path path = folder / fmt::format("{}{}{}", prefix_of(game), level, recording::kExtension);
  disk::create_file(path, bytes);
  return path;
}

}  // namespace sortie::cli
