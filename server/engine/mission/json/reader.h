// Reads Sortie's own mission format, which docs/missions.md describes.
#pragma once

#include <string_view>

#include "mission/draft.h"

namespace sortie::mission {

// Lays the draft's present file over it.
void read_json_mission(Draft& draft, std::string_view text);

}  // namespace sortie::mission
