// What brings a lobby or an evening back after a restart, as files among the recordings:
//
//   matches/SLOT/MATCH/state        changes often, and names the settings that go with it
//   matches/SLOT/MATCH/settings-N   large, and changes rarely
//
// Replacing `state` is the one step that takes a match from one save to the next. A server locks its slots,
// so that servers which share a folder leave each other's matches alone.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "disk/file.h"

namespace sortie::host {

struct SavedMatch {
  std::filesystem::path folder;
  std::string name;
  std::string password_digest;
  std::string recording;  // The file name of that of its round in play, if any.
  std::uint64_t settings_serial = 0;
  std::string settings;
  std::string state;
};

// These throw disk::FileError if the disk refuses.

// Throws std::invalid_argument if it is damaged.
SavedMatch load_match(disk::Disk& disk, const std::filesystem::path& folder);
// Without `with_settings`, those of the last save stay.
void save_match(disk::Disk& disk, const SavedMatch& match, bool with_settings);
void remove_match(disk::Disk& disk, const std::filesystem::path& folder);

class SavedMatchFolder {
 public:
  // Takes the slots that no running server has.
  SavedMatchFolder(disk::Disk& disk, const std::filesystem::path& record_dir);

  // The matches that were left in them, newest first.
  [[nodiscard]] const std::vector<std::filesystem::path>& found() const { return found_; }
  // For a new match. Touches no disk, and any thread may call it.
  [[nodiscard]] std::filesystem::path new_path(std::chrono::system_clock::time_point now,
                                               const std::string& unique) const;

  // False once a slot has been deleted or moved, until `remake` has made it again, empty.
  [[nodiscard]] bool is_in_place() const;
  void remake();

 private:
  disk::Disk& disk_;
  std::filesystem::path first_slot_;
  std::vector<disk::File> locks_;
  std::vector<std::filesystem::path> found_;
};

}  // namespace sortie::host
