// Finds the keys of a mission that the rules never read, given the keys around them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sim/mission/mission.h"

namespace sortie::mission {

// Why the key at this JSON Pointer has no effect, if it has none. The mission must be valid.
std::optional<std::string> why_ignored(const sim::Mission& mission, std::string_view path);

}  // namespace sortie::mission
