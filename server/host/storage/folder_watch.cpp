#include "host/storage/folder_watch.h"

#include <array>
#include <cstring>
#include <utility>

#include <sys/inotify.h>
#include <unistd.h>

namespace sortie::host {
namespace {

class InotifyWatch final : public FolderWatch {
 public:
  explicit InotifyWatch(std::filesystem::path folder) : folder_(std::move(folder)), watch_(add_watch()) {}
  InotifyWatch(const InotifyWatch&) = delete;
  InotifyWatch& operator=(const InotifyWatch&) = delete;
  ~InotifyWatch() override { ::close(descriptor_); }

  Changes take_changes() override {
    const int before = std::exchange(watch_, add_watch());
    if (watch_ != before) ::inotify_rm_watch(descriptor_, before);
    Changes changes{.missed_some = watch_ < 0, .new_folder = watch_ >= 0 && watch_ != before};
    std::array<char, 4096> buffer{};
    for (ssize_t size = 0; (size = ::read(descriptor_, buffer.data(), buffer.size())) > 0;) {
      for (const char* next = buffer.data(); next < buffer.data() + size;) {
        inotify_event event{};
        std::memcpy(&event, next, sizeof event);
        if (event.len > 0) changes.names.emplace(next + sizeof event);
        if ((event.mask & IN_Q_OVERFLOW) != 0) changes.missed_some = true;
        next += sizeof event + event.len;
      }
    }
    return changes;
  }

 private:
  // Gives the same number again for as long as it is the same folder.
  [[nodiscard]] int add_watch() const {
    return ::inotify_add_watch(descriptor_, folder_.c_str(),
                               IN_ONLYDIR | IN_CREATE | IN_CLOSE_WRITE | IN_ATTRIB | IN_MOVE | IN_DELETE);
  }

  std::filesystem::path folder_;
  int descriptor_ = ::inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
  int watch_;
};

}  // namespace

std::unique_ptr<FolderWatch> watch_folder(std::filesystem::path folder) {
  return std::make_unique<InotifyWatch>(std::move(folder));
}

}  // namespace sortie::host
