// The mission files that are compiled into the programs.
#pragma once

#include <optional>
#include <string_view>

#include "mission/parse.h"

namespace sortie::mission {

// By a name in any letter case.
std::optional<MissionText> find_builtin(std::string_view name);

// What the first file is laid over: the standard definitions, and the map of the default mission for files
// that bring none.
const sim::Mission& blank_mission();

}  // namespace sortie::mission
