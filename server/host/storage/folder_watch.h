// Tells which files of a folder have been finished, brought in or taken away, by inotify.
#pragma once

#include <filesystem>
#include <set>
#include <string>

namespace sortie::host {

// It can miss changes: on a network's disk, in a flood of them, or if the system has no watch to spare. So it
// only brings forward what a scan of the folder would find.
class FolderWatch {
 public:
  FolderWatch();
  FolderWatch(const FolderWatch&) = delete;
  FolderWatch& operator=(const FolderWatch&) = delete;
  ~FolderWatch();

  // May be called again, in case another folder has taken the name.
  void watch(const std::filesystem::path& folder) const;
  // The names since the last call. It never waits.
  [[nodiscard]] std::set<std::string> take_changes() const;

 private:
  int descriptor_;
};

}  // namespace sortie::host
