// The server's finished recordings, kept in step with their index. The files are the truth: an index that is
// missing or damaged is made again from them. From any thread that may wait for the disk.
#pragma once

#include <condition_variable>
#include <filesystem>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <thread>
#include <vector>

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
  // Makes the folder if need be. With an empty path there are no recordings. Throws std::runtime_error.
  Library(std::filesystem::path folder, Log log);

  // Looks through the whole folder for what its watch has missed. Returns every recording, finished or not.
  std::vector<StoredFile> scan();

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
  void apply_scan(const std::vector<StoredFile>& files);
  void update(const std::string& name);
  // Gives the reader a moment, so that a match which has just ended is found.
  void await_reader(Lock& lock);

  void read_next_summary(const std::stop_token& stop);
  void read_summaries(const std::stop_token& stop);

  const std::filesystem::path folder_;
  const Log log_;
  FolderWatch watch_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::optional<RecordingIndex> index_;
  bool has_unread_ = true;
  std::jthread reader_;  // Last, so that it is the first to stop.
};

}  // namespace sortie::host
