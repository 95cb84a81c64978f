// Reads and writes a file in one go. What is written is on the disk when the call returns, and a failure
// leaves what was there before. Everything here throws FileError.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "disk/disk.h"

namespace sortie::disk {

// Refuses a file over the limit. It stops reading there, so an endless one costs no more than a large one.
std::string read_file(const std::filesystem::path& path, std::size_t max_mebibytes,
                      Disk& disk = local_disk());

// Refuses a name that is taken.
void create_file(const std::filesystem::path& path, std::string_view contents);

// Makes the file, or replaces it whole and keeps its permissions. A device or a pipe is written to, and a
// link is followed.
void write_file(const std::filesystem::path& path, std::string_view contents);

// The same for a regular file that `write` makes, and commits, at the path that it is given.
void replace_file(const std::filesystem::path& path,
                  const std::function<void(const std::filesystem::path&)>& write);

// Makes the file's folder and tries it, so that long work does not end with nowhere to put its result.
void prepare_to_write(const std::filesystem::path& path);

}  // namespace sortie::disk
