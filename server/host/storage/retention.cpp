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

}  // namespace

wire::Duration sweep_recordings(const ServerOptions& options, Library& library) {
  const wire::Time start = std::chrono::steady_clock::now();
  Metrics& metrics = *options.metrics;
  const Retention& keep = options.retention;
  std::vector<StoredFile> files = library.scan();
  std::ranges::sort(files, {}, &StoredFile::modified);
  std::uint64_t total = 0;
  for (const StoredFile& file : files) total += file.bytes;

  for (const StoredFile& file : files) {
    const std::chrono::sys_time<std::chrono::nanoseconds> written{std::chrono::nanoseconds(file.modified)};
    const bool too_old = keep.age.count() > 0 && std::chrono::system_clock::now() - written > keep.age;
    const bool too_much = keep.bytes > 0 && total > keep.bytes;
    if (!too_old && !too_much) break;
    const std::filesystem::path path = options.record_dir / file.name;
    if (!recording::is_finished(path) || !remove_recording(path)) continue;
    total -= file.bytes;
    ++metrics.recordings_deleted;
    options.log(
        {fmt::format("deleted {} for its {}", text::printable(path.string()), too_old ? "age" : "space")});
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
