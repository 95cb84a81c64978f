#include "mission/load.h"

#include <system_error>
#include <utility>

#include "disk/file.h"
#include "mission/builtin.h"
#include "mission/limits.h"
#include "mission/named.h"

namespace sortie::mission {
namespace {

// Stops just past the limit, so an endless file costs no more than a large one.
MissionText read_file(const std::string& path) {
  try {
    return {.name = path, .text = disk::File(path, disk::File::OpenMode::Read).read(kMaxFileBytes + 1)};
  } catch (const disk::FileError& error) {
    const bool bare_name = path.find_first_of("./") == std::string::npos;
    throw LoadError({path, 0,
                     bare_name && error.code() == std::errc::no_such_file_or_directory
                         ? "no such file, and an " + unknown_word("built-in mission", path, builtin_names())
                         : "cannot be read: " + error.code().message()});
  }
}

}  // namespace

Loaded load(std::string_view name_or_path) { return load_layers({std::string(name_or_path)}); }

Loaded load_layers(const std::vector<std::string>& names_or_paths, Reading reading) {
  std::vector<MissionText> layers;
  for (const std::string& name : names_or_paths) {
    std::optional<MissionText> builtin = find_builtin(name);
    layers.push_back(builtin ? std::move(*builtin) : read_file(name));
  }
  return load_texts(layers, reading);
}

}  // namespace sortie::mission
