#include "net/archive.h"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>

#include <fcntl.h>
#include <fmt/chrono.h>
#include <fmt/format.h>
#include <unistd.h>

#include "match/film.h"
#include "replay/playback.h"
#include "text/text.h"
#include "wire/framing.h"

namespace sortie::net {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kPartBytes = 60'000;

fs::path claims_path(fs::path recording) { return recording += ".seats"; }

fs::path lock_path(fs::path recording) { return recording += ".lock"; }

replay::FileError file_error(const fs::path& path, int code) {
  return replay::FileError{text::printable(path.string()) + ": " + std::generic_category().message(code)};
}

// The file is replaced whole, so a kill leaves the old one or the new.
void save_privately(const fs::path& path, const std::string& contents) {
  const fs::path draft = fs::path(path) += ".new";
  const int file =
      ::open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (file < 0) throw file_error(draft, errno);
  errno = ENOSPC;  // What a short write means.
  const bool written = ::write(file, contents.data(), contents.size()) == std::ssize(contents);
  if (::close(file) == 0 && written && ::rename(draft.c_str(), path.c_str()) == 0) return;
  const int code = errno;
  ::unlink(draft.c_str());
  throw file_error(path, code);
}

}  // namespace

void prepare_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (!error && ::access(folder.c_str(), W_OK | X_OK) != 0) error.assign(errno, std::generic_category());
  if (error) {
    throw std::runtime_error(
        fmt::format("cannot record in {}: {}", text::quote(folder.string()), error.message()));
  }
}

fs::path new_recording_path(const fs::path& folder, const replay::Label& label) {
  std::string name = label.match;
  const auto is_plain = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '-';
  };
  std::ranges::replace_if(name, std::not_fn(is_plain), '_');
  if (name.starts_with('-')) name.front() = '_';  // It would be taken for an option.
  return folder / fmt::format("{}-{:%Y%m%d-%H%M%S}-{:.8}{}", name, fmt::gmtime(label.started), label.match_id,
                              replay::kExtension);
}

// One line for each seat.
void save_claims(const fs::path& recording, const match::Claims& claims) {
  save_privately(claims_path(recording), fmt::format("{}\n", fmt::join(claims, "\n")));
}

void save_lock(const fs::path& recording, const std::string& lock) {
  save_privately(lock_path(recording), lock + '\n');
}

// A lock that is there and cannot be read must not pass for none.
std::string load_lock(const fs::path& recording) {
  std::ifstream file(lock_path(recording));
  if (!file && errno == ENOENT) return "";
  std::string lock;
  if (!(file >> lock)) throw file_error(lock_path(recording), file.is_open() ? ENODATA : errno);
  return lock;
}

std::vector<fs::path> recordings_in(const fs::path& folder) {
  std::vector<fs::path> paths;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    const bool plain_file = entry.symlink_status(error).type() == fs::file_type::regular;
    if (plain_file && entry.path().extension() == replay::kExtension) paths.push_back(entry.path());
  }
  std::ranges::sort(paths);
  return paths;
}

bool remove_recording(const fs::path& recording) {
  if (::unlink(recording.c_str()) != 0) return false;
  ::unlink(lock_path(recording).c_str());
  remove_claims(recording);
  return true;
}

match::Claims load_claims(const fs::path& recording) {
  std::ifstream file(claims_path(recording));
  if (!file) throw file_error(claims_path(recording), errno);
  match::Claims claims;
  for (std::string line; claims.size() < sim::kMaxSeats && std::getline(file, line);) claims.push_back(line);
  return claims;
}

void remove_claims(const fs::path& recording) { ::unlink(claims_path(recording).c_str()); }

std::vector<fs::path> find_unfinished(const fs::path& folder) {
  std::vector<fs::path> paths;
  for (const fs::path& path : recordings_in(folder)) {
    if (!fs::exists(claims_path(path))) continue;
    if (replay::is_finished(path)) {
      remove_claims(path);
    } else {
      paths.push_back(path);
    }
  }
  std::ranges::reverse(paths);  // The names of one match's files differ first in their dates.
  return paths;
}

fs::path set_aside(const fs::path& recording) {
  remove_claims(recording);
  fs::path place = recording.parent_path() / "set-aside" / recording.filename();
  std::error_code error;
  fs::create_directory(place.parent_path(), error);
  if (error || fs::exists(place, error)) return recording;
  fs::rename(recording, place, error);
  if (error) return recording;
  fs::rename(lock_path(recording), lock_path(place), error);
  return place;
}

void list_recordings(const fs::path& folder, bool with_private, v1::RecordingList& out) {
  for (const fs::path& path : recordings_in(folder)) {
    std::error_code error;
    if (!with_private && (fs::exists(lock_path(path), error) || error)) continue;
    const std::uintmax_t size = fs::file_size(path, error);
    if (error || !text::is_printable(path.filename().string()) || !replay::is_finished(path)) continue;
    v1::RecordingFile& file = *out.add_recordings();
    file.set_name(path.filename().string());
    file.set_bytes(size);
  }
}

fs::path find_recording(const fs::path& folder, const std::string& name) {
  for (const fs::path& path : recordings_in(folder)) {
    if (path.filename().string() == name && replay::is_finished(path)) return path;
  }
  throw wire::ProtocolError(v1::Error::NOT_FOUND,
                            "there is no finished recording named " + text::quote(name));
}

void read_part(const fs::path& recording, std::uint64_t offset, v1::RecordingPart& out) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(recording, error);
  if (!error && offset > size) {
    throw wire::ProtocolError(v1::Error::INVALID, fmt::format("the recording has only {} bytes", size));
  }
  std::string& data = *out.mutable_data();
  data.resize(std::min<std::uintmax_t>(kPartBytes, size - offset));
  std::ifstream file(recording, std::ios::binary);
  if (error || !file.seekg(static_cast<std::streamoff>(offset)).read(data.data(), std::ssize(data))) {
    throw wire::ProtocolError(v1::Error::NOT_FOUND, "the recording can no longer be read");
  }
  out.set_offset(offset);
  out.set_total_bytes(size);
}

void read_film(const fs::path& recording, sim::Tick from, v1::Film& out) {
  try {
    replay::Playback playback(recording);
    playback.seek(from);
    match::write_film(playback, playback.last_tick(), out);
  } catch (const replay::FileError&) {  // Its message has the server's path in it.
    throw wire::ProtocolError(v1::Error::NOT_FOUND, "the recording cannot be read");
  }
}

}  // namespace sortie::net
