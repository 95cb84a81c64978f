#include "host/storage/retention.h"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "host/storage/recording_folder.h"
#include "recording/file.h"
#include "text/text.h"

namespace sortie::host {
namespace {

constexpr wire::Duration kShortestSweepPause = std::chrono::seconds(1);
constexpr int kPauseForEachSweep = 100;

struct StoredFile {
  std::filesystem::file_time_type written;
  std::uintmax_t bytes = 0;
  std::filesystem::path path;
};

std::vector<StoredFile> oldest_first(const std::filesystem::path& folder) {
  std::vector<StoredFile> files;
  for (std::filesystem::path& path : recordings_in(folder)) {
    std::error_code error;
    const auto written = std::filesystem::last_write_time(path, error);
    const std::uintmax_t bytes = error ? 0 : std::filesystem::file_size(path, error);
    if (!error) files.push_back({written, bytes, std::move(path)});
  }
  std::ranges::sort(files, {}, &StoredFile::written);
  return files;
}

}  // namespace

wire::Duration sweep_recordings(const ServerOptions& options) {
  const wire::Time start = std::chrono::steady_clock::now();
  Metrics& metrics = *options.metrics;
  const Retention& keep = options.retention;
  const std::vector<StoredFile> files = oldest_first(options.record_dir);
  std::uint64_t total = 0;
  for (const StoredFile& file : files) total += file.bytes;

  for (const StoredFile& file : files) {
    const bool too_old = keep.age.count() > 0 && std::chrono::file_clock::now() - file.written > keep.age;
    const bool too_much = keep.bytes > 0 && total > keep.bytes;
    if (!too_old && !too_much) break;
    if (!recording::is_finished(file.path) || !remove_recording(file.path)) continue;
    total -= file.bytes;
    ++metrics.recordings_deleted;
    options.log({fmt::format("deleted {} for its {}", text::printable(file.path.string()),
                             too_old ? "age" : "space")});
  }

  metrics.recording_bytes = total;
  const bool full = options.limits.disk_bytes > 0 && total >= options.limits.disk_bytes;
  if (metrics.disk_full.exchange(full) != full) {
    options.log({full ? "the space for recordings is full, so new matches are refused"
                      : "there is space for recordings",
                 full ? LogEntry::Level::Warning : LogEntry::Level::Info});
  }
  return std::max(kShortestSweepPause, kPauseForEachSweep * (std::chrono::steady_clock::now() - start));
}

}  // namespace sortie::host
