// The golden recordings of every rules version.
#pragma once

#include <algorithm>
#include <filesystem>
#include <vector>

#include "recording/recording.h"

namespace sortie::recording {

inline std::vector<std::filesystem::path> golden_files() {
  std::vector<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(SORTIE_SOURCE_DIR "/tests/golden"))
    if (entry.path().extension() == kExtension) files.push_back(entry.path());
  std::ranges::sort(files);
  return files;
}

}  // namespace sortie::recording
