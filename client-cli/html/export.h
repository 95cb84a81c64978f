// Pages to keep and send: each is one file with the viewer and its frames, and works with no server.
#pragma once

#include <string>

#include "fuzz/report/report.h"
#include "recording/file.h"

namespace sortie::web {

inline constexpr sim::Tick kMaxExportedTicks = 6'000;  // Ten minutes.

// Plays on from where the playback stands, to `until`. It stops sooner where a browser could hold no more.
std::string export_replay(recording::Playback& playback, sim::Tick until);

// Reads each finding's recordings. Throws recording::FileError.
std::string export_findings(const fuzz::Report& report);

}  // namespace sortie::web
