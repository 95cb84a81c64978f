// A recording's file as it grows. It is locked while it is open, so that no two servers write one match.
// Whatever fails can be tried again with nothing lost: bytes wait here until they are written, and a file
// that has been deleted or moved is copied back from its descriptor.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "disk/file.h"
#include "recording/sha256.h"

namespace sortie::recording {

// Trying again would not help: the file does not hold what was written to it, or another has its name.
class FileLost : public disk::FileError {
 public:
  using FileError::FileError;
};

// Everything here throws FileError.
class OutputFile {
 public:
  // Touches no disk. `before_create` may be empty; if it throws, the file is not created.
  OutputFile(disk::Disk& disk, std::filesystem::path path, std::function<void()> before_create);

  // To go on with an existing file: locks it, and returns its size. Throws FileInUse if it is locked.
  std::uint64_t reopen();
  // Then keeps only so many of its bytes.
  void keep(std::uint64_t size);

  void add(std::string_view bytes) { unwritten_ += bytes; }
  // Creates the file if need be, but never leaves it empty.
  void write();
  // Waits until all of it is on the disk under its name, closes it, and returns its SHA-256.
  std::string commit();
  // Closes it as it is.
  void abandon();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] bool was_created() const { return written_ > 0; }
  [[nodiscard]] std::size_t unwritten_bytes() const { return unwritten_.size(); }

 private:
  void check_in_place();
  void create();
  void fill();
  // Reads back what has been written, and with `copy` writes it to the file again.
  Sha256 read_back(disk::File& source, bool copy);
  void verify(disk::File& source, bool copy);

  disk::Disk* disk_;
  std::filesystem::path path_;
  std::function<void()> before_create_;
  std::optional<disk::File> file_;
  std::optional<disk::File> displaced_;  // Has what was written, until that is copied to `file_`.
  std::uint64_t written_ = 0;
  Sha256 digest_;  // Of what is written.
  std::string unwritten_;
  bool sync_may_have_failed_ = false;
};

}  // namespace sortie::recording
