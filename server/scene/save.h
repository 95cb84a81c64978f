// Saves the scene of each finding.
#pragma once

#include <filesystem>

#include "fuzz/report/report.h"

namespace sortie::scene {

// `report` is that of `results`, and each of its findings gets its file's path. A scene that has been edited
// since it was saved is left alone.
void save_findings(const fuzz::Results& results, const std::filesystem::path& folder, fuzz::Report& report);

}  // namespace sortie::scene
