// The game that src/live/practice_screen.js flies.
#pragma once

#include <memory>

#include "client/local_game.h"

namespace sortie::web {

// Replaces the one before.
void start_local_game(std::unique_ptr<client::LocalGame> game);

}  // namespace sortie::web
