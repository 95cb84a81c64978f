// Reads a JSON mission's sides, counters and triggers. Its zones are part of the map.
#pragma once

#include "mission/json/values.h"

namespace sortie::mission {

// `mission` is the file's top-level object. Triggers are added to those of earlier layers; a side or a
// counter that one of those gave is changed key by key.
void read_objectives(const Field& mission);

}  // namespace sortie::mission
