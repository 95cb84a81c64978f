#include "host/storage/recording_folder.h"

#include <algorithm>
#include <cerrno>
#include <system_error>

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <unistd.h>

#include "host/storage/recording_metadata.h"
#include "recording/file.h"
#include "text/text.h"

namespace sortie::host {

namespace fs = std::filesystem;

void prepare_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (!error && ::access(folder.c_str(), W_OK | X_OK) != 0) error.assign(errno, std::generic_category());
  if (error) {
    throw std::runtime_error(
        fmt::format("cannot record in {}: {}", text::quote(folder.string()), error.message()));
  }
}

fs::path new_recording_path(const fs::path& folder, const recording::Label& label) {
  std::string name = label.match;
  const auto is_plain = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '-';
  };
  std::ranges::replace_if(name, std::not_fn(is_plain), '_');
  if (name.starts_with('-')) name.front() = '_';  // It would be taken for an option.
  return folder / fmt::format("{}-{:%Y%m%d-%H%M%S}-{:.8}{}", name, fmt::gmtime(label.started), label.match_id,
                              recording::kExtension);
}

std::vector<fs::path> recordings_in(const fs::path& folder) {
  std::vector<fs::path> paths;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    const bool plain_file = entry.symlink_status(error).type() == fs::file_type::regular;
    if (plain_file && entry.path().extension() == recording::kExtension) paths.push_back(entry.path());
  }
  std::ranges::sort(paths);
  return paths;
}

bool remove_recording(const fs::path& recording) {
  if (::unlink(recording.c_str()) != 0) return false;
  ::unlink(password_path(recording).c_str());
  remove_claims(recording);
  return true;
}

std::vector<fs::path> find_unfinished(const fs::path& folder) {
  std::vector<fs::path> paths;
  for (const fs::path& path : recordings_in(folder)) {
    if (!fs::exists(claims_path(path))) continue;
    if (recording::is_finished(path))
      remove_claims(path);
    else
      paths.push_back(path);
  }
  std::ranges::reverse(paths);  // The names of one match's files differ first in their dates.
  return paths;
}

fs::path set_aside(const fs::path& folder, const fs::path& recording) {
  remove_claims(recording);
  fs::path place = folder / "set-aside" / recording.filename();
  std::error_code error;
  fs::create_directory(place.parent_path(), error);
  if (error || fs::exists(place, error)) return recording;
  fs::rename(recording, place, error);
  if (error) return recording;
  fs::rename(password_path(recording), password_path(place), error);
  return place;
}

}  // namespace sortie::host
