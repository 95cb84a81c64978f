#include "host/storage/library.h"

#include <algorithm>
#include <chrono>
#include <functional>
#include <iterator>
#include <set>
#include <utility>

#include <SQLiteCpp/Exception.h>
#include <fmt/format.h>
#include <sqlite3.h>
#include <sys/stat.h>

#include "host/storage/recording_folder.h"
#include "host/storage/recording_metadata.h"
#include "recording/file.h"
#include "recording/result.h"
#include "text/text.h"
#include "wire/framing.h"

namespace sortie::host {
namespace {

constexpr auto kReaderGrace = std::chrono::milliseconds(250);
constexpr auto kRetryTime = std::chrono::seconds(10);

std::optional<StoredFile> look_at(const std::filesystem::path& path) {
  struct stat status{};
  if (path.extension() != recording::kExtension || ::lstat(path.c_str(), &status) != 0 ||
      !S_ISREG(status.st_mode)) {
    return std::nullopt;
  }
  std::error_code error;  // A password that cannot be looked for must not pass for none.
  return StoredFile{.name = path.filename().string(),
                    .bytes = status.st_size,
                    .modified = status.st_mtim.tv_sec * 1'000'000'000 + status.st_mtim.tv_nsec,
                    .is_private = std::filesystem::exists(password_path(path), error) || error};
}

std::vector<StoredFile> look_through(const std::filesystem::path& folder) {
  std::vector<StoredFile> files;
  for (const std::filesystem::path& path : recordings_in(folder))
    if (std::optional<StoredFile> file = look_at(path)) files.push_back(std::move(*file));
  return files;
}

v1::RecordingSummary summarize(recording::Playback& playback, const StoredFile& file) {
  const v1::Scoreboard result = recording::read_result(playback);
  v1::RecordingSummary summary;
  summary.set_name(file.name);
  summary.set_bytes(file.bytes);
  summary.set_is_private(file.is_private);
  summary.set_match(text::printable(playback.label().match));
  summary.set_mission(text::printable(playback.world().stage->mission().name));
  summary.set_started(playback.label().started != 0 ? playback.label().started
                                                    : file.modified / 1'000'000'000);
  summary.set_ticks(playback.last_tick() - playback.first_tick());
  summary.set_summary(result.summary());
  *summary.mutable_players() = result.players();
  return summary;
}

}  // namespace

auto Library::with_index(const auto& use) {
  Lock lock(mutex_);
  try {
    apply_changes();
    return use(lock);
  } catch (const SQLite::Exception& error) {
    rebuild_index(error);
    return use(lock);
  }
}

Library::Library(std::filesystem::path folder, Log log) : folder_(std::move(folder)), log_(std::move(log)) {
  if (!folder_.empty()) prepare_folder(folder_);
  try {
    open_index();
  } catch (const SQLite::Exception& error) {
    rebuild_index(error);
  }
  reader_ = std::jthread(std::bind_front(&Library::read_summaries, this));
}

void Library::open_index() {
  watch_.watch(folder_);
  index_.emplace(folder_.empty() ? folder_ : std::filesystem::absolute(folder_ / kIndexName));
}

// On a disk that is full or read-only the recordings can still be served, from an index in memory.
void Library::rebuild_index(const SQLite::Exception& cause) {
  log_({fmt::format("rebuilding the index of recordings: {}", cause.what()), LogEntry::Level::Warning});
  const std::vector<StoredFile> files = look_through(folder_);
  const int code = cause.getErrorCode();
  if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR) {
    index_.reset();
    std::error_code ignored;
    for (const char* suffix : {"", "-journal"})
      std::filesystem::remove((folder_ / kIndexName) += suffix, ignored);
    try {
      open_index();
      return apply_scan(files);
    } catch (const SQLite::Exception& error) {
      log_({fmt::format("cannot make {}: {}", kIndexName, error.what()), LogEntry::Level::Warning});
    }
  }
  log_({"the index of recordings is kept in memory until the next start", LogEntry::Level::Warning});
  index_.emplace("");
  apply_scan(files);
}

void Library::apply_changes() {
  std::set<std::string> recordings;
  for (const std::filesystem::path name : watch_.take_changes()) {
    const std::filesystem::path recording = name == password_path(name.stem()) ? name.stem() : name;
    if (recording.extension() == recording::kExtension) recordings.insert(recording.string());
    if (name == kIndexName && !std::filesystem::exists(folder_ / name))
      throw SQLite::Exception("it is gone", SQLITE_NOTADB);
  }
  if (!recordings.empty())
    index_->transaction([&] { std::ranges::for_each(recordings, std::bind_front(&Library::update, this)); });
}

// The scan may be stale by now, so it only says which files to look at again.
void Library::apply_scan(const std::vector<StoredFile>& files) {
  std::vector<StoredFile> differing;
  std::ranges::set_symmetric_difference(files, index_->files(), std::back_inserter(differing));
  if (differing.empty()) return;
  index_->transaction([&] {
    for (const StoredFile& file : differing) update(file.name);
  });
}

void Library::update(const std::string& name) {
  const std::optional<StoredFile> file = look_at(folder_ / name);
  if (file == index_->find(name)) return;
  if (file && recording::is_finished(folder_ / name))
    index_->add(*file);
  else
    index_->remove(name);
  has_unread_ = true;
  changed_.notify_all();
}

void Library::await_reader(Lock& lock) {
  changed_.wait_for(lock, kReaderGrace, [&] { return !has_unread_; });
}

// A recording that has no result stored in it has to be played, so that is done without the lock.
void Library::read_next_summary(const std::stop_token& stop) {
  const std::optional<StoredFile> file = with_index([&](Lock& lock) {
    changed_.wait(lock, stop, [&] { return has_unread_; });
    std::optional<StoredFile> unread = index_->newest_unread();
    has_unread_ = unread.has_value();
    changed_.notify_all();
    return unread;
  });
  if (!file) return;
  std::optional<v1::RecordingSummary> summary;
  std::string match_key;
  try {
    recording::Playback playback = recording::open_playback(folder_ / file->name);
    match_key = recording::match_key(folder_ / file->name, playback);
    if (text::is_printable(file->name)) summary = summarize(playback, *file);
  } catch (const std::exception& error) {
    log_({"left out of searches: " + text::printable(error.what()), LogEntry::Level::Warning});
    // If it was the system that refused, the next scan brings it back for another try.
    if (const auto* refusal = dynamic_cast<const disk::FileError*>(&error); refusal && refusal->code())
      return with_index([&](Lock& /*lock*/) { index_->remove(file->name); });
  }
  with_index(
      [&](Lock& /*lock*/) { index_->transaction([&] { index_->mark_read(*file, summary, match_key); }); });
}

void Library::read_summaries(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    try {
      read_next_summary(stop);
    } catch (const std::exception& error) {
      log_({"cannot index the recordings: " + text::printable(error.what()), LogEntry::Level::Error});
      Lock lock(mutex_);
      changed_.wait_for(lock, stop, kRetryTime, [] { return false; });
    }
  }
}

std::vector<StoredFile> Library::scan() {
  watch_.watch(folder_);
  std::vector<StoredFile> files = look_through(folder_);
  with_index([&](Lock& /*lock*/) { apply_scan(files); });
  return files;
}

v1::RecordingList Library::list(bool with_private) {
  v1::RecordingList list;
  for (const StoredFile& file : with_index([&](Lock& /*lock*/) { return index_->files(); })) {
    if (!text::is_printable(file.name) || (file.is_private && !with_private)) continue;
    v1::RecordingFile& entry = *list.add_recordings();
    entry.set_name(file.name);
    entry.set_bytes(file.bytes);
  }
  return list;
}

v1::League Library::leaderboard() {
  return with_index([&](Lock& lock) {
    await_reader(lock);
    return index_->leaderboard();
  });
}

bool Library::played_in(const Viewer& viewer, const std::string& name) {
  return !viewer.id.empty() && with_index([&](Lock& lock) {
    await_reader(lock);
    return index_->played_in(viewer.id, name);
  });
}

v1::RecordingPage Library::search(const v1::SearchRecordings& request, const Viewer& viewer) {
  return with_index([&](Lock& lock) {
    await_reader(lock);
    return index_->search(request, viewer);
  });
}

std::filesystem::path Library::find(const std::string& name) {
  if (with_index([&](Lock& /*lock*/) { return index_->find(name); })) return folder_ / name;
  throw wire::ProtocolError(v1::Error::NOT_FOUND,
                            "there is no finished recording named " + text::quote(name));
}

}  // namespace sortie::host
