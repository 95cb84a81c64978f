// The JSON that Sortie writes for mission authors: a mission, a file to start from, and the format's schema.
#pragma once

#include <string>
#include <string_view>

#include "sim/mission/mission.h"

namespace sortie::mission {

enum class Detail {
  Differences,  // Leaves out whatever is a default or a standard definition.
  Everything,   // Also spells out the standard sprites, kinds and explosions.
};

// Loading the text gives a mission equal to any that the loader made.
std::string to_json(const sim::Mission& mission, Detail detail = Detail::Differences);

// A small mission that plays, with comments that explain it.
std::string_view starter_mission();

// A JSON Schema, draft 2020-12.
std::string json_schema();

}  // namespace sortie::mission
