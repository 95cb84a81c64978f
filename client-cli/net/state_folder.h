// Where `sortie` keeps what it remembers from run to run.
#pragma once

#include <filesystem>

namespace sortie::net {

// $XDG_STATE_HOME/sortie, which may not exist yet. Throws std::runtime_error if there is no telling where.
std::filesystem::path state_folder();

}  // namespace sortie::net
