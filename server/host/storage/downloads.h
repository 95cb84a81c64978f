// What visitors may have of the recordings: a list, a file's bytes, or a film of it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "sim/core/ids.h"
#include "sortie/v1/wire.pb.h"

namespace sortie::host {

void list_recordings(const std::filesystem::path& folder, bool with_private, v1::RecordingList& out);

// The rest throw wire::ProtocolError.

// Finds a finished recording by comparing the name with those in the folder; it is never made into a path.
std::filesystem::path find_recording(const std::filesystem::path& folder, const std::string& name);

void read_part(const std::filesystem::path& recording, std::uint64_t offset, v1::RecordingPart& out);
void read_film(const std::filesystem::path& recording, sim::Tick from, v1::Film& out);

}  // namespace sortie::host
