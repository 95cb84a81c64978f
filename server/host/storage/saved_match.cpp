#include "host/storage/saved_match.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <sstream>
#include <stdexcept>
#include <system_error>
#include <utility>

#include <fmt/format.h>

#include "disk/whole_file.h"
#include "host/storage/private_file.h"
#include "recording/sha256.h"

namespace sortie::host {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kStateSignature = "sortie saved match 2";
constexpr std::size_t kMaxSavedMebibytes = 256;

fs::path settings_path(const SavedMatch& match) {
  return match.folder / fmt::format("settings-{}", match.settings_serial);
}

std::string checksum_line(std::string_view contents) {
  recording::Sha256 digest;
  digest.add(contents);
  return digest.finish() + '\n';
}

// These files are not synced, and one that a loss of power has cut short might still parse.
void save_checked(disk::Disk& disk, const fs::path& path, const std::string& contents) {
  save_private_file(path, checksum_line(contents) + contents, Durability::Kill, disk);
}

std::string load_checked(disk::Disk& disk, const fs::path& path) {
  const std::string name = path.filename().string();
  if (!disk.exists(path)) throw std::invalid_argument(fmt::format("its file {} is missing", name));
  const std::string file = disk::read_file(path, kMaxSavedMebibytes, disk);
  std::string contents = file.substr(file.find('\n') + 1);
  if (!file.starts_with(checksum_line(contents)))
    throw std::invalid_argument(fmt::format("its file {} is damaged, or of another version", name));
  return contents;
}

// Makes the slot if need be, and opens its lock.
disk::File open_slot(disk::Disk& disk, const fs::path& slot) {
  disk.make_folder(slot.parent_path(), fs::perms::owner_all);
  disk.make_folder(slot, fs::perms::all);
  try {
    return {slot / "lock", disk::OpenMode::Private, disk};
  } catch (const disk::FileError& error) {
    if (error.code() != std::errc::file_exists) throw;
  }
  return {slot / "lock", disk::OpenMode::Existing, disk};
}

}  // namespace

SavedMatch load_match(disk::Disk& disk, const fs::path& folder) {
  SavedMatch match{.folder = folder};
  std::istringstream file(load_checked(disk, folder / "state"));
  std::string signature;
  for (std::string* const line : {&signature, &match.name, &match.password_digest, &match.recording})
    std::getline(file, *line);
  if (signature != kStateSignature || !(file >> match.settings_serial) || file.get() != '\n')
    throw std::invalid_argument("its state is of another version");
  match.state.assign(std::istreambuf_iterator<char>(file), {});
  match.settings = load_checked(disk, settings_path(match));
  return match;
}

void save_match(disk::Disk& disk, const SavedMatch& match, bool with_settings) {
  if (with_settings) {
    disk.make_folder(match.folder, fs::perms::all);
    save_checked(disk, settings_path(match), match.settings);
  }
  save_checked(disk, match.folder / "state",
               fmt::format("{}\n{}\n{}\n{}\n{}\n{}", kStateSignature, match.name, match.password_digest,
                           match.recording, match.settings_serial, match.state));
  if (!with_settings) return;
  for (const std::string& name : disk.list(match.folder))
    if (name != settings_path(match).filename() && name != "state") disk.remove(match.folder / name);
}

void remove_match(disk::Disk& disk, const fs::path& folder) {
  disk.remove(folder / "state");  // First, so that a kill leaves nothing that looks damaged.
  for (const std::string& name : disk.list(folder)) disk.remove(folder / name);
  disk.remove(folder);
}

SavedMatchFolder::SavedMatchFolder(disk::Disk& disk, const fs::path& record_dir) : disk_(disk) {
  const fs::path root = record_dir / "matches";
  for (int number = 0; locks_.empty() || disk.exists(root / std::to_string(number)); ++number) {
    const fs::path slot = root / std::to_string(number);
    disk::File lock = open_slot(disk, slot);
    if (!lock.try_lock()) continue;
    const std::size_t before = found_.size();
    for (const std::string& name : disk.list(slot))
      if (disk.exists(slot / name / "state"))
        found_.push_back(slot / name);
      else if (name != "lock")
        remove_match(disk, slot / name);
    if (locks_.empty()) first_slot_ = slot;
    if (locks_.empty() || found_.size() > before) locks_.push_back(std::move(lock));
  }
  std::ranges::sort(found_, std::greater(), [](const fs::path& path) { return path.filename(); });
}

fs::path SavedMatchFolder::new_path(std::chrono::system_clock::time_point now,
                                    const std::string& unique) const {
  return first_slot_ /
         fmt::format("{:020}-{:.8}", std::chrono::nanoseconds(now.time_since_epoch()).count(), unique);
}

bool SavedMatchFolder::is_in_place() const { return std::ranges::all_of(locks_, &disk::File::has_its_name); }

void SavedMatchFolder::remake() {
  for (disk::File& lock : locks_) {
    if (lock.has_its_name()) continue;
    disk::File again = open_slot(disk_, lock.path().parent_path());
    if (!again.try_lock())
      throw disk::FileError(disk::about_file(lock.path(), "another server has taken it"));
    lock = std::move(again);
  }
}

}  // namespace sortie::host
