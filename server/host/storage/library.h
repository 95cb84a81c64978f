// The server's finished recordings, kept in step with their index. The files are the truth: an index that is
// missing or damaged is made again from them. From any thread that may wait for the disk.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <stop_token>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "disk/disk.h"
#include "host/metrics/log.h"
#include "host/storage/folder_watch.h"
#include "host/storage/recording_index.h"

namespace SQLite {  // NOLINT(readability-identifier-naming): the library's name.
class Exception;
}

namespace sortie::host {

inline constexpr std::string_view kIndexName = "index.sqlite";

class Library {
 public:
  // What a test may replace. By default the index is in the folder, and a thread reads each new recording.
  struct Parts {
    disk::Disk* disk = &disk::local_disk();
    std::unique_ptr<FolderWatch> watch;
    std::string index;  // An SQLite URI.
    bool has_reader = true;
  };

  // With an empty path there are no recordings.
  Library(std::filesystem::path folder, Log log, Parts parts);

  // Looks at the recordings that are unfinished or known to have changed, and reads the whole folder and
  // index only if the watch has missed some, or with `thorough`. Throws disk::FileError.
  void refresh(bool thorough);
  // Of all recordings, finished or not, as last seen.
  std::uint64_t total_bytes();
  // Shows `wants` the finished ones, oldest first, and returns those before the first that it refuses.
  std::vector<StoredFile> oldest(const std::function<bool(const StoredFile&)>& wants);
  // Adds one recording to what searches find. False if none is unread.
  bool read_next_summary();

  v1::RecordingList list(bool with_private);
  v1::League leaderboard();
  bool played_in(const Viewer& viewer, const std::string& name);
  // These two throw wire::ProtocolError. A name becomes a path only if it is that of a finished recording.
  v1::RecordingPage search(const v1::SearchRecordings& request, const Viewer& viewer);
  std::filesystem::path find(const std::string& name);

 private:
  using Lock = std::unique_lock<std::mutex>;

  // Calls `use` with the lock, and the index up to date. If that turns out to be damaged, it is rebuilt
  // first.
  auto with_index(const auto& use);
  // These need the lock.
  void open_index();
  void rebuild_index(const SQLite::Exception& cause);
  void apply_changes();
  // Notes which files differ from the index, or from what was last seen.
  void compare_with(const std::vector<StoredFile>& files);
  void update(const std::string& name);
  void note_seen(const std::string& name, const std::optional<StoredFile>& file, bool finished);
  // Gives the reader a moment, so that a match which has just ended is found.
  void await_reader(Lock& lock);

  [[nodiscard]] std::optional<StoredFile> look_at(const std::string& name) const;
  [[nodiscard]] std::vector<StoredFile> look_through() const;
  void read_summaries(const std::stop_token& stop);

  const std::filesystem::path folder_;
  const Log log_;
  Parts parts_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::optional<RecordingIndex> index_;
  bool has_unread_ = true;

  std::map<std::string, StoredFile> seen_;  // Every recording in the folder, by name.
  std::set<std::pair<std::int64_t, std::string>> finished_by_age_;
  std::set<std::string> unfinished_;  // They grow without the watch saying so.
  std::uint64_t total_bytes_ = 0;
  std::set<std::string> doubtful_;  // To be looked at again.
  bool needs_scan_ = true;

  std::jthread reader_;  // Last, so that it is the first to stop.
};

}  // namespace sortie::host
