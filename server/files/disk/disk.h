// The system calls on files and folders, behind an interface, so that a test can pass in a disk that fails,
// stalls or loses power. Everything here throws FileError, and may be called from any thread.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "disk/error.h"

namespace sortie::disk {

enum class OpenMode : std::uint8_t {
  Read,
  New,       // Refused if the name is taken.
  Existing,  // To add to its end.
  Private,   // New, and for its owner's eyes alone.
  Update,    // Existing, to read and write anywhere in it.
};

enum class Links : std::uint8_t { Follow, Keep };

struct Status {
  std::filesystem::file_type type = std::filesystem::file_type::regular;
  std::uint64_t size = 0;
  std::int64_t modified = 0;                         // Nanoseconds since 1970 began.
  std::pair<std::uint64_t, std::uint64_t> identity;  // The device and the inode.
};

class Descriptor {
 public:
  virtual ~Descriptor() = default;

  // These two may do less than all, and return how much they did. Reading gives 0 at the end.
  virtual std::size_t read(std::span<char> into) = 0;
  virtual std::size_t write(std::string_view bytes) = 0;
  virtual void seek(std::uint64_t offset) = 0;
  virtual void truncate(std::uint64_t size) = 0;
  virtual bool try_lock() = 0;
  // After a failure the system may forget what it could not store, so that the next call succeeds without it.
  virtual void sync() = 0;
  virtual Status status() = 0;
};

class Disk {
 public:
  virtual ~Disk() = default;

  virtual std::unique_ptr<Descriptor> open(const std::filesystem::path& path, OpenMode mode) = 0;
  // Empty if there is nothing of that name.
  virtual std::optional<Status> status(const std::filesystem::path& path, Links links) = 0;
  bool exists(const std::filesystem::path& path) { return status(path, Links::Keep).has_value(); }
  // In order of name. Empty if there is no such folder.
  virtual std::vector<std::string> list(const std::filesystem::path& folder) = 0;
  // False if the name is taken.
  virtual bool make_folder(const std::filesystem::path& path, std::filesystem::perms permissions) = 0;
  // In place of whatever has the new name.
  virtual void rename(const std::filesystem::path& from, const std::filesystem::path& to) = 0;
  // A file or an empty folder, if there is one.
  virtual void remove(const std::filesystem::path& path) = 0;
  // Waits until the names in it would outlast a loss of power, where the folder allows that.
  virtual void sync_folder(const std::filesystem::path& folder) = 0;
  // Throws if the folder is closed to us, or its disk is read-only.
  virtual void check_writable(const std::filesystem::path& folder) = 0;
  virtual bool is_full(const std::filesystem::path& folder) = 0;
};

// The machine's own.
Disk& local_disk();

}  // namespace sortie::disk
