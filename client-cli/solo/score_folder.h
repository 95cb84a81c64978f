// Where the high scores are kept, each with the recordings that prove it: $XDG_STATE_HOME/sortie/solo.
// Everything here throws std::exception, naming the file.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "solo/session.h"

namespace sortie::cli {

solo::HighScores read_high_scores();
// The same, having made sure that they can be written.
solo::HighScores open_high_scores();

// Adds it to the table as that is now, and deletes the recordings of the entry that drops out.
void add_high_score(const solo::HighScore& entry, const solo::LevelRecordings& levels);

std::vector<std::filesystem::path> recordings_of(const solo::HighScore& entry);

// As "solo-GAME-level-N.sortie" in the folder. It replaces no file.
std::filesystem::path save_level(const std::filesystem::path& folder, std::uint64_t game, int level,
                                 const std::string& bytes);

}  // namespace sortie::cli
