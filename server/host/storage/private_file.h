// Replaces a small file that only its owner may read.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

#include "disk/disk.h"

namespace sortie::host {

// What the new contents must outlast. Waiting for the second takes a sync.
enum class Durability : std::uint8_t { Kill, PowerLoss };

// Where the new contents are written first. A kill can leave them there.
inline constexpr std::string_view kDraftExtension = ".new";

// A kill leaves the old file or the new. Throws disk::FileError.
void save_private_file(const std::filesystem::path& path, std::string_view contents,
                       Durability durability = Durability::Kill, disk::Disk& disk = disk::local_disk());

}  // namespace sortie::host
