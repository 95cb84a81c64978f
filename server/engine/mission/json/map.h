// Reads a JSON mission's ground and what stands on it, with the shorthands that keep a map short: points
// joined by lines, repeats and mirroring.
#pragma once

#include "mission/json/values.h"

namespace sortie::mission {

// `mission` is the file's top-level object. Its sprites and kinds must have been read, since a thing's
// mirror image depends on its width.
void read_map(const Field& mission);

}  // namespace sortie::mission
