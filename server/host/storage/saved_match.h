// What brings a lobby or an evening back after a restart, as files among the recordings:
//
//   matches/SLOT/MATCH/state        changes often, and names the settings that go with it
//   matches/SLOT/MATCH/settings-N   large, and changes rarely
//
// Replacing `state` is the one step that takes a match from one save to the next. A server locks its slots,
// so that servers which share a folder leave each other's matches alone.
#pragma once

#include <cstdint>
#include <filesystem>
#include <list>
#include <string>
#include <vector>

#include "disk/file.h"

namespace sortie::host {

struct SavedMatch {
  std::filesystem::path folder;
  std::string name;
  std::string password_digest;
  std::string recording;  // The file name of its latest round's, if any.
  std::uint64_t settings_serial = 0;
  std::string settings;
  std::string state;
};

// Throws disk::FileError if it cannot be read, and std::invalid_argument if it is damaged.
SavedMatch load_match(const std::filesystem::path& folder);
// With empty settings, those of the last save stay. Throws std::exception.
void save_match(const SavedMatch& match);
void remove_match(const std::filesystem::path& folder);

class SavedMatchFolder {
 public:
  // Takes the slots that no running server has. Throws std::exception.
  explicit SavedMatchFolder(const std::filesystem::path& record_dir);

  // The matches that were left in them, newest first.
  [[nodiscard]] const std::vector<std::filesystem::path>& found() const { return found_; }
  // For a new match. Touches no disk.
  [[nodiscard]] std::filesystem::path new_path(const std::string& unique) const;

 private:
  std::list<disk::File> locks_;
  std::vector<std::filesystem::path> found_;
};

}  // namespace sortie::host
