// What visitors may have of a recording: its bytes, or a film of it. These throw wire::ProtocolError.
#pragma once

#include <cstdint>
#include <filesystem>

#include "disk/disk.h"
#include "sim/core/ids.h"
#include "sortie/v1/wire.pb.h"

namespace sortie::host {

void read_part(disk::Disk& disk, const std::filesystem::path& recording, std::uint64_t offset,
               v1::RecordingPart& out);
void read_film(disk::Disk& disk, const std::filesystem::path& recording, sim::Tick from, v1::Film& out);

}  // namespace sortie::host
