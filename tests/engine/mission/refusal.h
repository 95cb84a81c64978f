// Shared by the mission tests: what an attempt to read was refused with.
#pragma once

#include <string>

#include "mission/diagnostic.h"

namespace sortie::mission {

// "file:line: cause", or "accepted".
template <typename Attempt>
std::string refusal(const Attempt& attempt) {
  try {
    attempt();
  } catch (const LoadError& error) {
    return error.what();
  }
  return "accepted";
}

}  // namespace sortie::mission
