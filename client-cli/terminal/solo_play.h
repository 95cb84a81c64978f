// `sortie play --solo`.
#pragma once

#include <filesystem>
#include <string>

#include "client-cli/terminal/view.h"
#include "solo/game.h"

namespace sortie::cli {

// Plays until the user quits, keeps the high score if there is one, and prints how the game went. With a
// `record_dir`, each level's recording is saved there.
void play_solo(solo::Game game, const std::string& player, double tick_rate,
               const std::filesystem::path& record_dir, const terminal::Preferences& preferences);

}  // namespace sortie::cli
