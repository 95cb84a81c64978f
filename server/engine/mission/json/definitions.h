// Reads a JSON mission's sprites, kinds and explosions. A new name adds one, and a known name changes it.
#pragma once

#include "mission/json/values.h"

namespace sortie::mission {

void read_sprites(const Field& sprites);
void read_kinds(const Field& kinds);
void read_explosions(const Field& explosions);

}  // namespace sortie::mission
