// SDL Sopwith 2.10's power-ups. They are mission data, which only the files that need it are given.
#pragma once

#include "mission/draft.h"

namespace sortie::mission {

// Their sprites, unless the mission has them.
void lay_power_up_art(Draft& draft);

// Their sprites and kinds, and the triggers that refit a plane.
void lay_power_up_rules(Draft& draft);

}  // namespace sortie::mission
