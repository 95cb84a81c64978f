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

#include "host/storage/recording_metadata.h"
#include "recording/file.h"
#include "recording/result.h"
#include "text/text.h"
#include "wire/framing.h"

namespace sortie::host {
namespace {

constexpr auto kReaderGrace = std::chrono::milliseconds(250);
constexpr auto kRetryTime = std::chrono::seconds(10);
// A loss of power can tear the files that were written this soon before it, and leave their sizes and times.
constexpr auto kWritebackTime = std::chrono::minutes(1);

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

Library::Library(std::filesystem::path folder, Log log, Parts parts)
    : folder_(std::move(folder)), log_(std::move(log)), parts_(std::move(parts)) {
  if (!parts_.watch) parts_.watch = watch_folder(folder_);
  try {
    open_index();
  } catch (const SQLite::Exception& error) {
    rebuild_index(error);
  }
  if (parts_.has_reader) reader_ = std::jthread(std::bind_front(&Library::read_summaries, this));
}

std::optional<StoredFile> Library::look_at(const std::string& name) const {
  const std::filesystem::path path = folder_ / name;
  if (path.extension() != recording::kExtension) return std::nullopt;
  const std::optional<disk::Status> status = parts_.disk->status(path, disk::Links::Keep);
  if (!status || status->type != std::filesystem::file_type::regular) return std::nullopt;
  return StoredFile{.name = name,
                    .bytes = static_cast<std::int64_t>(status->size),
                    .modified = status->modified,
                    .is_private = parts_.disk->exists(password_path(path))};
}

std::vector<StoredFile> Library::look_through() const {
  std::vector<StoredFile> files;
  for (const std::string& name : parts_.disk->list(folder_))
    if (std::optional<StoredFile> file = look_at(name)) files.push_back(std::move(*file));
  return files;
}

void Library::open_index() {
  index_.reset();
  if (!parts_.index.empty() || folder_.empty())
    index_.emplace(parts_.index);
  else
    index_.emplace(std::filesystem::absolute(folder_ / kIndexName));
}

// On a disk that is full or read-only the recordings can still be served, from an index in memory.
void Library::rebuild_index(const SQLite::Exception& cause) {
  log_({fmt::format("rebuilding the index of recordings: {}", cause.what()), LogEntry::Level::Warning});
  index_.reset();
  const int code = cause.getErrorCode();
  if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR) {
    try {
      for (const char* suffix : {"", "-journal"}) parts_.disk->remove((folder_ / kIndexName) += suffix);
      open_index();
    } catch (const std::runtime_error& error) {
      log_({fmt::format("cannot make {}: {}", kIndexName, error.what()), LogEntry::Level::Warning});
    }
  }
  if (!index_) {
    log_({"the index of recordings is kept in memory until the next start", LogEntry::Level::Warning});
    index_.emplace("");
  }
  needs_scan_ = true;
  compare_with(look_through());
  try {
    apply_changes();
  } catch (const SQLite::Exception&) {  // The new file has failed too.
    index_.emplace("");
    compare_with(look_through());
    apply_changes();
  }
}

// A file that the disk will not show keeps its entry, and is looked at again the next time.
void Library::apply_changes() {
  const FolderWatch::Changes changes = parts_.watch->take_changes();
  needs_scan_ = needs_scan_ || changes.missed_some;
  for (const std::filesystem::path name : changes.names) {
    const std::filesystem::path recording = name.extension() == kPasswordExtension ? name.stem() : name;
    if (recording.extension() == recording::kExtension) doubtful_.insert(recording.string());
  }
  if (changes.new_folder ||
      (changes.names.contains(std::string(kIndexName)) && !parts_.disk->exists(folder_ / kIndexName))) {
    throw SQLite::Exception("it is gone", SQLITE_NOTADB);
  }
  if (doubtful_.empty()) return;
  index_->transaction([&] {
    for (const std::string& name : std::exchange(doubtful_, {})) {
      try {
        update(name);
      } catch (const disk::FileError&) {
        doubtful_.insert(name);
      }
    }
  });
}

// The scan may be stale by now, so it only says which files to look at again.
void Library::compare_with(const std::vector<StoredFile>& files) {
  const std::vector<StoredFile> indexed = index_->files();
  std::vector<StoredFile> differing;
  std::ranges::set_symmetric_difference(files, indexed, std::back_inserter(differing));
  for (const StoredFile& file : differing) doubtful_.insert(file.name);
  doubtful_.insert(unfinished_.begin(), unfinished_.end());
  for (const auto& [name, file] : seen_)
    if (!std::ranges::binary_search(files, file)) doubtful_.insert(name);
  const auto newest = std::ranges::max_element(files, {}, &StoredFile::modified);
  for (const StoredFile& file : files) {
    if (seen_.contains(file.name)) continue;
    note_seen(file.name, file, std::ranges::binary_search(indexed, file));
    if (std::chrono::nanoseconds(newest->modified - file.modified) < kWritebackTime)
      doubtful_.insert(file.name);
  }
}

void Library::update(const std::string& name) {
  const std::optional<StoredFile> file = look_at(name);
  const std::optional<StoredFile> indexed = index_->find(name);
  const bool finished = file && recording::is_finished(recording::open_source(folder_ / name, *parts_.disk));
  note_seen(name, file, finished);
  if (finished ? file == indexed : !indexed) return;
  if (finished)
    index_->add(*file);
  else
    index_->remove(name);
  has_unread_ = true;
  changed_.notify_all();
}

void Library::note_seen(const std::string& name, const std::optional<StoredFile>& file, bool finished) {
  if (const auto old = seen_.extract(name)) {
    total_bytes_ -= old.mapped().bytes;
    finished_by_age_.erase({old.mapped().modified, name});
    unfinished_.erase(name);
  }
  if (!file) return;
  seen_.emplace(name, *file);
  total_bytes_ += file->bytes;
  if (finished)
    finished_by_age_.emplace(file->modified, name);
  else
    unfinished_.insert(name);
}

void Library::await_reader(Lock& lock) {
  changed_.wait_for(lock, kReaderGrace, [&] { return !has_unread_; });
}

// A recording that has no result stored in it has to be played, so that is done without the lock.
bool Library::read_next_summary() {
  const std::optional<StoredFile> file = with_index([&](Lock& /*lock*/) {
    std::optional<StoredFile> unread = index_->newest_unread();
    has_unread_ = unread.has_value();
    changed_.notify_all();
    return unread;
  });
  if (!file) return false;
  std::optional<v1::RecordingSummary> summary;
  std::string match_key;
  try {
    recording::Playback playback = recording::open_playback(folder_ / file->name, *parts_.disk);
    match_key = recording::match_key(playback);
    if (text::is_printable(file->name)) summary = summarize(playback, *file);
  } catch (const std::exception& error) {
    log_({"left out of searches: " + text::printable(error.what()), LogEntry::Level::Warning});
    // If it was the system that refused, the next refresh brings it back for another try.
    if (const auto* refusal = dynamic_cast<const disk::FileError*>(&error); refusal && refusal->code()) {
      with_index([&](Lock& /*lock*/) { index_->remove(file->name); });
      const Lock lock(mutex_);
      needs_scan_ = true;
      return true;
    }
  }
  with_index(
      [&](Lock& /*lock*/) { index_->transaction([&] { index_->mark_read(*file, summary, match_key); }); });
  return true;
}

void Library::read_summaries(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    try {
      if (read_next_summary()) continue;
      Lock lock(mutex_);
      changed_.wait(lock, stop, [&] { return has_unread_; });
    } catch (const std::exception& error) {
      log_({"cannot index the recordings: " + text::printable(error.what()), LogEntry::Level::Error});
      Lock lock(mutex_);
      changed_.wait_for(lock, stop, kRetryTime, [] { return false; });
    }
  }
}

// The folder is read without the lock, so that no search waits for that.
void Library::refresh(bool thorough) {
  std::set<std::string> growing;
  const bool scan = with_index([&](Lock& /*lock*/) {
    growing = unfinished_;
    return std::exchange(needs_scan_, false) || thorough;
  });
  try {
    std::vector<StoredFile> files = scan ? look_through() : std::vector<StoredFile>();
    for (const std::string& name : scan ? std::set<std::string>() : growing)
      if (std::optional<StoredFile> file = look_at(name)) files.push_back(std::move(*file));
    with_index([&](Lock& /*lock*/) {
      if (scan) {
        compare_with(files);
        return apply_changes();
      }
      for (const StoredFile& file : files)  // The watch tells of one that is closed.
        if (unfinished_.contains(file.name)) note_seen(file.name, file, /*finished=*/false);
    });
  } catch (const disk::FileError&) {
    const Lock lock(mutex_);
    needs_scan_ = true;
    throw;
  }
}

std::uint64_t Library::total_bytes() {
  const Lock lock(mutex_);
  return total_bytes_;
}

std::vector<StoredFile> Library::oldest(const std::function<bool(const StoredFile&)>& wants) {
  const Lock lock(mutex_);
  std::vector<StoredFile> files;
  for (const auto& [modified, name] : finished_by_age_) {
    if (!wants(seen_.at(name))) break;
    files.push_back(seen_.at(name));
  }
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
