#include "replay/output_file.h"

#include <cerrno>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include "replay/format/chunk.h"
#include "replay/writer.h"

namespace sortie::replay {

OutputFile::OutputFile(std::filesystem::path path, Opening opening) : path_(std::move(path)) {
  constexpr mode_t kPermissions = 0666;  // Less the umask.
  const int creation = opening == Opening::New ? O_CREAT | O_EXCL : 0;
  descriptor_ = ::open(path_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC | creation, kPermissions);
  if (descriptor_ < 0 && errno == EEXIST) {
    throw FileError(about_file(path_, "it already exists, and a recording never overwrites a file"));
  }
  if (descriptor_ < 0) fail("open it for writing");
  // A file system that has no locks is no reason to lose the match.
  if (::flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    ::close(descriptor_);
    throw FileInUse(about_file(path_, "it is still being written"));
  }
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

void OutputFile::fail(std::string_view action) const {
  const std::string cause = std::generic_category().message(errno);
  throw FileError(about_file(path_, fmt::format("cannot {}: {}", action, cause)));
}

void OutputFile::keep(std::uint64_t size) {
  if (::ftruncate(descriptor_, static_cast<off_t>(size)) != 0) fail("cut off its last, unfinished chunk");
  digest_.add_file(path_);
}

void OutputFile::add(std::string_view bytes) {
  digest_.add(bytes);
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail("write");
    if (written > 0) bytes.remove_prefix(written);
  }
}

std::string OutputFile::close() {
  // Some file systems only now say that the disk is full.
  if (::close(std::exchange(descriptor_, -1)) != 0 && errno != EINTR) fail("write");
  return digest_.finish();
}

}  // namespace sortie::replay
