#include "client-cli/net/state_folder.h"

#include <cstdlib>
#include <stdexcept>

namespace sortie::net {

std::filesystem::path state_folder() {
  const char* const state = std::getenv("XDG_STATE_HOME");
  if (state != nullptr && *state != '\0') return std::filesystem::path(state) / "sortie";
  const char* const home = std::getenv("HOME");
  if (home == nullptr || *home == '\0') throw std::runtime_error("neither XDG_STATE_HOME nor HOME is set");
  return std::filesystem::path(home) / ".local/state/sortie";
}

}  // namespace sortie::net
