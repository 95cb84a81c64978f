// Pages to keep and send: each is one file with the viewer, the engine and the recordings, and works with no
// server.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "fuzz/report/report.h"

namespace sortie::web {

// As much as a page opens: see src/replay/open.js.
inline constexpr std::size_t kMaxExportedMebibytes = 128;

// Makes the page's folder and tries it. Throws std::invalid_argument if the path is a recording's.
void prepare_to_export(const std::filesystem::path& page);

std::string export_replay(std::string_view name, std::string_view recording);

// Reads each finding's recordings. Throws recording::FileError.
std::string export_findings(const fuzz::Report& report);

}  // namespace sortie::web
