// Reads Sortie's own mission format, which docs/missions.md describes.
#pragma once

#include <string_view>

#include "mission/json/values.h"

namespace sortie::mission {

// Lays the draft's present file over it.
void read_json_mission(Draft& draft, std::string_view text);

// The same for a mission that is one value of a larger file.
void read_json_mission(const Field& mission);

}  // namespace sortie::mission
