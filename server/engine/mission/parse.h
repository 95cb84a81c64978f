// Reads missions from text: built-in ones, our JSON and SDL Sopwith's .sop files, alone or layered. Whatever
// comes back has passed sim::find_fault; anything else is a LoadError that names the file, line and cause.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "mission/diagnostic.h"
#include "sim/mission/mission.h"

namespace sortie::mission {

inline constexpr std::string_view kDefaultMission = "dogfight";

struct Loaded {
  sim::Mission mission;
  std::vector<Diagnostic> warnings;  // Show each to the user, with to_string().
};

// A file's contents. `name` is for messages, and its extension tells the format; without .json or .sop the
// text does.
struct MissionText {
  std::string name;
  std::string text;
};

// The text with plain line ends, unless it is too large or no text. `noun` is what such a file holds.
std::string checked_text(const MissionText& file, std::string_view noun);

// Sopwith gives a .sop file's planes and buildings to other sides in its solo game than in a match.
enum class Reading : std::uint8_t { Match, Solo };

// Each is laid over those before it; with none, the default mission. The texts may come from anyone.
Loaded load_texts(const std::vector<MissionText>& layers, Reading reading = Reading::Match);

// In any letter case. Any other name is a LoadError.
Loaded load_builtin(std::string_view name);

// In alphabetical order.
std::vector<std::string_view> builtin_names();

// The sprites, kinds and explosions that every mission starts with, and no map. For building a mission in
// code: copy it, and add ground and runways.
const sim::Mission& standard_definitions();

}  // namespace sortie::mission
