#include "host/storage/recording_folder.h"

#include <algorithm>
#include <functional>
#include <optional>

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "disk/file.h"
#include "host/storage/recording_metadata.h"

namespace sortie::host {

namespace fs = std::filesystem;

namespace {

bool is_metadata(const fs::path& path) {
  return (path.extension() == kClaimsExtension || path.extension() == kPasswordExtension) &&
         path.stem().extension() == recording::kExtension;
}

}  // namespace

void make_folders(disk::Disk& disk, const fs::path& folder) {
  if (folder.empty() || disk.exists(folder)) return;
  make_folders(disk, folder.parent_path());
  if (disk.make_folder(folder, fs::perms::all)) disk::commit_name(folder, disk);
}

fs::path new_recording_path(const fs::path& folder, const recording::Label& label, int part) {
  std::string name = label.match;
  const auto is_plain = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '-';
  };
  std::ranges::replace_if(name, std::not_fn(is_plain), '_');
  if (name.starts_with('-')) name.front() = '_';  // It would be taken for an option.
  return folder / fmt::format("{}-{:%Y%m%d-%H%M%S}-{:.8}{}{}", name, fmt::gmtime(label.started),
                              label.match_id, part == 1 ? "" : fmt::format("-part{}", part),
                              recording::kExtension);
}

// The digest goes after the recording, which would be public without it.
void remove_recording(disk::Disk& disk, const fs::path& recording) {
  for (const fs::path& path : {recording, password_path(recording), claims_path(recording)})
    disk.remove(path);
}

fs::path set_aside(disk::Disk& disk, const fs::path& folder, const fs::path& bad) {
  const fs::path shelf = folder / kSetAsideName;
  disk.make_folder(shelf, fs::perms::all);
  fs::path place = shelf / bad.filename();
  for (int copy = 2; disk.exists(place); ++copy)
    place = shelf / fmt::format("{}-{}", copy, bad.filename().string());
  disk.rename(bad, place);
  for (const auto beside : {claims_path, password_path})
    if (disk.exists(beside(bad))) disk.rename(beside(bad), beside(place));
  return place;
}

void tidy_up(disk::Disk& disk, const fs::path& path) {
  if (path.extension() == kDraftExtension && is_metadata(path.stem())) {
    disk.remove(path);
  } else if (path.extension() == recording::kExtension) {
    const std::optional<disk::Status> status = disk.status(path, disk::Links::Keep);
    if (status && status->type == fs::file_type::regular && status->size == 0) remove_recording(disk, path);
  } else if (is_metadata(path) && !disk.exists(path.parent_path() / path.stem())) {
    const fs::path shelf = path.parent_path() / kSetAsideName;
    if (disk.exists(shelf / path.stem()) && !disk.exists(shelf / path.filename()))
      disk.rename(path, shelf / path.filename());
  }
}

}  // namespace sortie::host
