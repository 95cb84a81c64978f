// A file that is only ever added to. It is locked while it is open, so that no two servers write one match.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "replay/sha256.h"

namespace sortie::replay {

// Everything here throws FileError.
class OutputFile {
 public:
  enum class Opening : std::uint8_t { New, Existing };

  // Throws FileInUse if it is locked.
  OutputFile(std::filesystem::path path, Opening opening);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  // For an existing file, before anything is added: keeps only so many of its bytes.
  void keep(std::uint64_t size);
  // Hands the bytes to the system, which keeps them if the process is killed.
  void add(std::string_view bytes);
  // Returns the SHA-256 of the whole file.
  std::string close();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  [[noreturn]] void fail(std::string_view action) const;

  std::filesystem::path path_;
  Sha256 digest_;
  int descriptor_ = -1;
};

}  // namespace sortie::replay
