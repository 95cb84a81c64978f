// The `symbols` block of a .sop file: pictures that replace frames of the standard sprites.
#pragma once

#include "mission/sop/file.h"

namespace sortie::mission {

void read_sop_symbols(SopFile& file);

}  // namespace sortie::mission
