// Loads missions by name or path. Anything that cannot be played is a LoadError, as in mission/parse.h.
#pragma once

#include "mission/parse.h"

namespace sortie::mission {

// A built-in mission's name, in any letter case, or else the path of a file.
Loaded load(std::string_view name_or_path);

// Each is laid over those before it: sprites from one file, say, on the map of another. With none, the
// default mission. This is what a `--mission` given more than once means.
Loaded load_layers(const std::vector<std::string>& names_or_paths, Reading reading = Reading::Match);

}  // namespace sortie::mission
