// Turns the path of a fault, such as "/kinds/3/speed", into the names that the mission's author used.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/mission/mission.h"

namespace sortie::mission {

struct ErrorPath {
  std::string words;  // `"speed" of the kind "rocket"`; empty if the path says all there is to say.
  // A standard kind can be at fault through no line of its own, when a file has changed its sprite. This
  // is then the sprite's path.
  std::string depends_on;
};

std::vector<std::string_view> segments_of(std::string_view path);

ErrorPath describe_path(const sim::Mission& mission, std::string_view path);

}  // namespace sortie::mission
