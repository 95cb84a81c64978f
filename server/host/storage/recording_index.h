// An SQLite index of finished recordings, for listing and searching them without opening any. It holds
// nothing that cannot be read from them again. One thread at a time; everything here throws
// SQLite::Exception.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sortie/v1/wire.pb.h"

namespace SQLite {  // NOLINT(readability-identifier-naming): the library's name.
class Database;
}

namespace sortie::host {

// A file as its folder shows it. While this stays the same, so does what was read from the file.
struct StoredFile {
  std::string name;
  std::int64_t bytes = 0;
  std::int64_t modified = 0;  // Nanoseconds since 1970 began.
  bool is_private = false;

  auto operator<=>(const StoredFile&) const = default;
};

// Who is asking, and so which private recordings there are.
struct Viewer {
  std::string id;
  bool admin = false;
};

class RecordingIndex {
 public:
  static constexpr std::uint32_t kDefaultPageRows = 20;
  static constexpr std::uint32_t kMaxPageRows = 200;
  static constexpr int kLeaderboardRows = 100;

  // With an empty path it is kept in memory. Also throws if the file is damaged, or of another version.
  explicit RecordingIndex(const std::filesystem::path& path);
  ~RecordingIndex();

  // All of the changes or none, and much faster than one by one.
  void transaction(const std::function<void()>& changes);
  // In place of any of its name. It is listed at once, and found by a search once it has a summary.
  void add(const StoredFile& file);
  // A copy that is to count in its place becomes unread.
  void remove(const std::string& name);
  // With no summary, it could not be read. Ignored unless the index has the file just so, and unread. The
  // leaderboard counts one file for each `match_key` that is not empty.
  void mark_read(const StoredFile& file, const std::optional<v1::RecordingSummary>& summary,
                 const std::string& match_key = "");

  // In order of name.
  [[nodiscard]] std::vector<StoredFile> files() const;
  [[nodiscard]] std::optional<StoredFile> find(const std::string& name) const;
  [[nodiscard]] std::optional<StoredFile> newest_unread() const;
  [[nodiscard]] bool played_in(const std::string& id, const std::string& name) const;
  // Also throws wire::ProtocolError.
  [[nodiscard]] v1::RecordingPage search(const v1::SearchRecordings& request, const Viewer& viewer) const;
  [[nodiscard]] v1::League leaderboard() const;

 private:
  std::unique_ptr<SQLite::Database> database_;
};

}  // namespace sortie::host
