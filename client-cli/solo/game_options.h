// --solo, as `play` and `sim` share it, and how they report a game.
#pragma once

#include <optional>
#include <string>

#include "command_line/option.h"
#include "mission/setup_options.h"
#include "solo/game.h"

namespace sortie::cli {

command_line::Option solo_option(std::optional<solo::Mode>& mode);

// Throws std::invalid_argument for a choice that the solo game makes itself, and mission::LoadError.
solo::Game make_solo_game(mission::SetupOptions choices, solo::Mode mode, pilot::Skill enemies);

sim::Mission standard_solo_mission();

// {"level","score","awards"}
std::string career_json(const solo::Career& career, int level);

}  // namespace sortie::cli
