// Sets options from a JSON file. CLI11 2.1 reads only TOML, and would let a file override the environment.
#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "command_line/option.h"

namespace sortie::command_line {

// The option --max-matches is the key "max-matches". The file is read as a mission is. Throws
// mission::LoadError or disk::FileError, naming it.
void apply_config(const std::filesystem::path& file, const std::vector<Option>& options,
                  const std::function<bool(const Option&)>& is_set_already);

}  // namespace sortie::command_line
