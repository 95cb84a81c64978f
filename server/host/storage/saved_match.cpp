#include "host/storage/saved_match.h"

#include <algorithm>
#include <chrono>
#include <functional>
#include <iterator>
#include <sstream>
#include <stdexcept>
#include <system_error>

#include <fmt/format.h>

#include "disk/whole_file.h"
#include "host/storage/private_file.h"

namespace sortie::host {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kStateSignature = "sortie saved match 1";
constexpr std::size_t kMaxSavedMebibytes = 256;

fs::path settings_path(const SavedMatch& match) {
  return match.folder / fmt::format("settings-{}", match.settings_serial);
}

void make_if_absent(const fs::path& path) {
  try {
    const disk::File file(path, disk::File::OpenMode::Private);
  } catch (const disk::FileError&) {
    if (!fs::exists(path)) throw;
  }
}

}  // namespace

SavedMatch load_match(const fs::path& folder) {
  SavedMatch match{.folder = folder};
  std::istringstream file(disk::read_file(folder / "state", kMaxSavedMebibytes));
  std::string signature;
  for (std::string* const line : {&signature, &match.name, &match.password_digest, &match.recording})
    std::getline(file, *line);
  if (signature != kStateSignature || !(file >> match.settings_serial) || file.get() != '\n')
    throw std::invalid_argument("its state is damaged");
  match.state.assign(std::istreambuf_iterator<char>(file), {});
  if (!fs::exists(settings_path(match))) throw std::invalid_argument("its settings are missing");
  match.settings = disk::read_file(settings_path(match), kMaxSavedMebibytes);
  return match;
}

void save_match(const SavedMatch& match) {
  if (!match.settings.empty()) {
    fs::create_directories(match.folder);
    save_private_file(settings_path(match), match.settings);
  }
  save_private_file(match.folder / "state",
                    fmt::format("{}\n{}\n{}\n{}\n{}\n{}", kStateSignature, match.name, match.password_digest,
                                match.recording, match.settings_serial, match.state));
  if (match.settings.empty()) return;
  for (const fs::path& path : fs::directory_iterator(match.folder))
    if (path != settings_path(match) && path.filename() != "state") fs::remove(path);
}

void remove_match(const fs::path& folder) {
  std::error_code ignored;
  fs::remove(folder / "state", ignored);  // First, so that a kill leaves nothing that looks damaged.
  fs::remove_all(folder, ignored);
}

SavedMatchFolder::SavedMatchFolder(const fs::path& record_dir) {
  const fs::path root = record_dir / "matches";
  if (fs::create_directory(root)) fs::permissions(root, fs::perms::owner_all);
  for (int number = 0; locks_.empty() || fs::exists(root / std::to_string(number)); ++number) {
    const fs::path slot = root / std::to_string(number);
    fs::create_directory(slot);
    make_if_absent(slot / "lock");
    const bool first = locks_.empty();
    if (!locks_.emplace_back(slot / "lock", disk::File::OpenMode::Existing).try_lock()) {
      locks_.pop_back();
      continue;
    }
    const std::size_t before = found_.size();
    for (const fs::directory_entry& entry : fs::directory_iterator(slot)) {
      if (!entry.is_directory()) continue;
      if (fs::exists(entry.path() / "state"))
        found_.push_back(entry.path());
      else
        remove_match(entry.path());
    }
    if (!first && found_.size() == before) locks_.pop_back();
  }
  std::ranges::sort(found_, std::greater(), [](const fs::path& path) { return path.filename(); });
}

fs::path SavedMatchFolder::new_path(const std::string& unique) const {
  const std::chrono::nanoseconds now = std::chrono::system_clock::now().time_since_epoch();
  return locks_.front().path().parent_path() / fmt::format("{:020}-{:.8}", now.count(), unique);
}

}  // namespace sortie::host
