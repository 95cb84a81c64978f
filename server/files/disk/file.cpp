#include "disk/file.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <utility>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace sortie::disk {

File::File(std::filesystem::path path, OpenMode mode) : path_(std::move(path)) {
  constexpr int kNew = O_WRONLY | O_CREAT | O_EXCL;
  constexpr std::array kFlags{O_RDONLY, kNew, O_WRONLY | O_APPEND, kNew};
  const mode_t permissions = mode == OpenMode::Private ? 0600 : 0666;  // Less the umask.
  descriptor_ = ::open(path_.c_str(), kFlags[static_cast<std::size_t>(mode)] | O_CLOEXEC, permissions);
  if (descriptor_ >= 0) return;
  fail(mode == OpenMode::Read ? "read" : "write");
}

File::~File() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

void File::fail(std::string_view action) const {
  throw FileError(path_, action, {errno, std::generic_category()});
}

std::string File::read(std::size_t count) {
  std::string bytes;
  std::array<char, std::size_t{64} << 10> block;
  while (bytes.size() < count) {
    const ssize_t got = ::read(descriptor_, block.data(), std::min(block.size(), count - bytes.size()));
    if (got == 0) break;
    if (got < 0 && errno != EINTR) fail("read");
    if (got > 0) bytes.append(block.data(), got);
  }
  return bytes;
}

void File::seek(std::uint64_t offset) {
  if (::lseek(descriptor_, static_cast<off_t>(offset), SEEK_SET) < 0) fail("read");
}

void File::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail("write");
    if (written > 0) bytes.remove_prefix(written);
  }
}

void File::truncate(std::uint64_t size) {
  if (::ftruncate(descriptor_, static_cast<off_t>(size)) != 0) fail("shorten it");
}

// A file system that has no locks is no reason to write nothing.
bool File::try_lock() { return ::flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK; }

void File::commit() {
  // Some file systems only now say that the disk is full. A pipe or a terminal has nothing to wait for.
  if (::fsync(descriptor_) != 0 && errno != EINVAL && errno != ENOTSUP) fail("write");
  if (::close(std::exchange(descriptor_, -1)) != 0 && errno != EINTR) fail("write");
  commit_name(path_);
}

void commit_name(const std::filesystem::path& path) {
  const std::filesystem::path folder = path.has_parent_path() ? path.parent_path() : ".";
  const int descriptor = ::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return;
  ::fsync(descriptor);
  ::close(descriptor);
}

}  // namespace sortie::disk
