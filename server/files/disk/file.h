// An open file, read and written in full however little each system call does. Everything here throws
// FileError.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "disk/disk.h"

namespace sortie::disk {

class File {
 public:
  using OpenMode = disk::OpenMode;

  File(std::filesystem::path path, OpenMode mode, Disk& disk = local_disk());

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::uint64_t size() const { return descriptor_->status().size; }
  // False once it has been deleted, moved or replaced, or its folder has.
  [[nodiscard]] bool has_its_name() const;

  // The next so many bytes, or fewer at the end of the file.
  std::string read(std::size_t count);
  void seek(std::uint64_t offset) { descriptor_->seek(offset); }

  // Hands the bytes to the system, which keeps them if the process is killed.
  void write(std::string_view bytes);
  void truncate(std::uint64_t size) { descriptor_->truncate(size); }
  // False if another holds the lock. It lasts until the file is closed.
  [[nodiscard]] bool try_lock() { return descriptor_->try_lock(); }
  // Waits until the file and its name would outlast a loss of power.
  void commit();

 private:
  Disk* disk_;
  std::filesystem::path path_;
  std::unique_ptr<Descriptor> descriptor_;
};

// Waits until the folder's entry for this name is on the disk, where the folder allows that.
void commit_name(const std::filesystem::path& path, Disk& disk = local_disk());

}  // namespace sortie::disk
