#include <algorithm>
#include <array>
#include <cerrno>
#include <utility>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "disk/disk.h"

namespace sortie::disk {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void throw_errno(const fs::path& path, std::string_view action) {
  throw FileError(path, action, {errno, std::generic_category()});
}

bool is_absent(int error) { return error == ENOENT || error == ENOTDIR; }

Status to_status(const struct stat& raw) {
  return {.type = S_ISREG(raw.st_mode)   ? fs::file_type::regular
                  : S_ISDIR(raw.st_mode) ? fs::file_type::directory
                                         : fs::file_type::unknown,
          .size = static_cast<std::uint64_t>(raw.st_size),
          .modified = std::int64_t{raw.st_mtim.tv_sec} * 1'000'000'000 + raw.st_mtim.tv_nsec,
          .identity = {raw.st_dev, raw.st_ino}};
}

class LocalDescriptor final : public Descriptor {
 public:
  LocalDescriptor(fs::path path, int number) : path_(std::move(path)), number_(number) {}
  LocalDescriptor(const LocalDescriptor&) = delete;
  LocalDescriptor& operator=(const LocalDescriptor&) = delete;
  ~LocalDescriptor() override { ::close(number_); }

  std::size_t read(std::span<char> into) override {
    return uninterrupted("read", [&] { return ::read(number_, into.data(), into.size()); });
  }

  std::size_t write(std::string_view bytes) override {
    return uninterrupted("write", [&] { return ::write(number_, bytes.data(), bytes.size()); });
  }

  void seek(std::uint64_t offset) override {
    if (::lseek(number_, static_cast<off_t>(offset), SEEK_SET) < 0) throw_errno(path_, "read");
  }

  void truncate(std::uint64_t size) override {
    if (::ftruncate(number_, static_cast<off_t>(size)) != 0) throw_errno(path_, "shorten it");
  }

  // A file system that has no locks is no reason to write nothing.
  bool try_lock() override { return ::flock(number_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK; }

  // Some file systems only now say that the disk is full. A pipe or a terminal has nothing to wait for.
  void sync() override {
    if (::fsync(number_) != 0 && errno != EINVAL && errno != ENOTSUP) throw_errno(path_, "write");
  }

  Status status() override {
    struct stat raw{};
    if (::fstat(number_, &raw) != 0) throw_errno(path_, "read");
    return to_status(raw);
  }

 private:
  std::size_t uninterrupted(std::string_view action, const auto& call) const {
    while (true) {
      if (const ssize_t count = call(); count >= 0) return count;
      if (errno != EINTR) throw_errno(path_, action);
    }
  }

  fs::path path_;
  int number_;
};

class LocalDisk final : public Disk {
 public:
  std::unique_ptr<Descriptor> open(const fs::path& path, OpenMode mode) override {
    constexpr int kNew = O_RDWR | O_CREAT | O_EXCL;
    constexpr std::array kFlags{O_RDONLY, kNew, O_WRONLY | O_APPEND, kNew, O_RDWR};
    const mode_t permissions = mode == OpenMode::Private ? 0600 : 0666;  // Less the umask.
    const int number = ::open(path.c_str(), kFlags[static_cast<std::size_t>(mode)] | O_CLOEXEC, permissions);
    if (number < 0) throw_errno(path, mode == OpenMode::Read ? "read" : "write");
    return std::make_unique<LocalDescriptor>(path, number);
  }

  std::optional<Status> status(const fs::path& path, Links links) override {
    struct stat raw{};
    if ((links == Links::Follow ? ::stat : ::lstat)(path.c_str(), &raw) == 0) return to_status(raw);
    if (!is_absent(errno)) throw_errno(path, "read");
    return std::nullopt;
  }

  std::vector<std::string> list(const fs::path& folder) override {
    std::vector<std::string> names;
    std::error_code error;
    for (fs::directory_iterator each(folder, error); each != fs::directory_iterator(); each.increment(error))
      names.push_back(each->path().filename().string());
    if (error && !is_absent(error.value())) throw FileError(folder, "read", error);
    std::ranges::sort(names);
    return names;
  }

  bool make_folder(const fs::path& path, fs::perms permissions) override {
    if (::mkdir(path.c_str(), static_cast<mode_t>(permissions)) == 0) return true;
    if (errno != EEXIST) throw_errno(path, "make the folder");
    return false;
  }

  void rename(const fs::path& from, const fs::path& to) override {
    if (::rename(from.c_str(), to.c_str()) != 0) throw_errno(to, "write");
  }

  void remove(const fs::path& path) override {
    if (::remove(path.c_str()) != 0 && !is_absent(errno)) throw_errno(path, "remove it");
  }

  void sync_folder(const fs::path& folder) override {
    const int number = ::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (number >= 0) return LocalDescriptor(folder, number).sync();
    if (errno != EACCES) throw_errno(folder, "write");
  }

  void check_writable(const fs::path& folder) override {
    if (::access((folder / ".").c_str(), W_OK | X_OK) != 0) throw_errno(folder, "record in it");
  }

  // One that has no set size counts no blocks, or no inodes.
  bool is_full(const fs::path& folder) override {
    struct statvfs space{};
    if (::statvfs(folder.c_str(), &space) != 0) throw_errno(folder, "read");
    return (space.f_blocks > 0 && space.f_bavail == 0) || (space.f_files > 0 && space.f_favail == 0);
  }
};

}  // namespace

Disk& local_disk() {
  static LocalDisk disk;
  return disk;
}

}  // namespace sortie::disk
