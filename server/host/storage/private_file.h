// Replaces a small file that only its owner may read.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace sortie::host {

// What the new contents must outlast. Waiting for the second takes a sync.
enum class Durability : std::uint8_t { Kill, PowerLoss };

// A kill leaves the old file or the new. Throws disk::FileError.
void save_private_file(const std::filesystem::path& path, std::string_view contents,
                       Durability durability = Durability::Kill);

}  // namespace sortie::host
