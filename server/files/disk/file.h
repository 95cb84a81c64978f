// An open file, and the system calls on it with their failures checked. Everything here throws FileError.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "disk/error.h"

namespace sortie::disk {

class File {
 public:
  enum class OpenMode : std::uint8_t {
    Read,
    New,       // Refused if the name is taken.
    Existing,  // To add to its end.
    Private,   // New, and for its owner's eyes alone.
  };

  File(std::filesystem::path path, OpenMode mode);
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  // The next so many bytes, or fewer at the end of the file.
  std::string read(std::size_t count);
  void seek(std::uint64_t offset);

  // Hands the bytes to the system, which keeps them if the process is killed.
  void write(std::string_view bytes);
  void truncate(std::uint64_t size);
  // False if another holds the lock. It lasts until the file is closed.
  [[nodiscard]] bool try_lock();
  // Waits until the file and its name would outlast a loss of power, and then closes it.
  void commit();

 private:
  [[noreturn]] void fail(std::string_view action) const;

  std::filesystem::path path_;
  int descriptor_ = -1;
};

// Waits until the folder's entry for this name is on the disk, where the folder allows that.
void commit_name(const std::filesystem::path& path);

}  // namespace sortie::disk
