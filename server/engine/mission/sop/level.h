// The `level` block of a .sop file: the ground, and the objects that become runways and things.
#pragma once

#include "mission/sop/file.h"

namespace sortie::mission {

void read_sop_level(SopFile& file, int line, Reading reading);

}  // namespace sortie::mission
