// Tells which files of a folder have been finished, brought in or taken away, so that it need not be read
// again.
#pragma once

#include <filesystem>
#include <memory>
#include <set>
#include <string>

namespace sortie::host {

// On a network's disk it can miss changes without knowing, so the folder is still read now and then.
class FolderWatch {
 public:
  struct Changes {
    std::set<std::string> names;
    bool missed_some = false;  // In a flood of them, or because the system has no watch to spare.
    bool new_folder = false;   // Another has taken the name.
  };

  virtual ~FolderWatch() = default;

  // Those since the last call.
  [[nodiscard]] virtual Changes take_changes() = 0;
};

// By inotify.
std::unique_ptr<FolderWatch> watch_folder(std::filesystem::path folder);

}  // namespace sortie::host
