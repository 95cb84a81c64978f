#include "host/storage/folder_watch.h"

#include <array>
#include <cstring>

#include <sys/inotify.h>
#include <unistd.h>

namespace sortie::host {

FolderWatch::FolderWatch() : descriptor_(::inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {}

FolderWatch::~FolderWatch() { ::close(descriptor_); }

void FolderWatch::watch(const std::filesystem::path& folder) const {
  ::inotify_add_watch(descriptor_, folder.c_str(), IN_CREATE | IN_CLOSE_WRITE | IN_MOVE | IN_DELETE);
}

std::set<std::string> FolderWatch::take_changes() const {
  std::set<std::string> names;
  std::array<char, 4096> buffer{};
  for (ssize_t size = 0; (size = ::read(descriptor_, buffer.data(), buffer.size())) > 0;) {
    for (const char* next = buffer.data(); next < buffer.data() + size;) {
      inotify_event event{};
      std::memcpy(&event, next, sizeof event);
      if (event.len > 0) names.emplace(next + sizeof event);
      next += sizeof event + event.len;
    }
  }
  return names;
}

}  // namespace sortie::host
