// Reads SDL Sopwith's .sop missions, old and new.
#pragma once

#include <string_view>

#include "mission/draft.h"

namespace sortie::mission {

// Lays the draft's present file over it.
void read_sop_mission(Draft& draft, std::string_view text, Reading reading);

}  // namespace sortie::mission
