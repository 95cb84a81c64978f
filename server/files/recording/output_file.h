// A recording's file as it grows, with its SHA-256 so far. It is locked while it is open, so that no two
// servers write one match.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "disk/file.h"
#include "recording/sha256.h"

namespace sortie::recording {

// Everything here throws FileError.
class OutputFile {
 public:
  using OpenMode = disk::File::OpenMode;

  // Throws FileInUse if it is locked.
  OutputFile(std::filesystem::path path, OpenMode mode);

  // For an existing file, before anything is added: keeps only so many of its bytes.
  void keep(std::uint64_t size);
  void add(std::string_view bytes);
  // Waits until all of it is on the disk, and returns its SHA-256.
  std::string close();

  [[nodiscard]] const std::filesystem::path& path() const { return file_.path(); }

 private:
  disk::File file_;
  Sha256 digest_;
};

}  // namespace sortie::recording
