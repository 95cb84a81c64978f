#include "host/storage/retention.h"

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <exception>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "host/storage/recording_folder.h"
#include "text/text.h"

namespace sortie::host {
namespace {

constexpr wire::Duration kShortestSweepPause = std::chrono::seconds(1);
constexpr int kPauseForEachSweep = 100;
// For changes that the folder's watch misses without knowing.
constexpr wire::Duration kScanPeriod = std::chrono::minutes(1);

}  // namespace

wire::Duration Sweeper::sweep() {
  const wire::Time start = std::chrono::steady_clock::now();
  const bool thorough = start >= next_scan_;
  if (thorough) next_scan_ = start + kScanPeriod;
  try {
    library_.refresh(thorough);
    delete_oldest();
    failing_ = false;
  } catch (const std::runtime_error& error) {
    if (!std::exchange(failing_, true))
      options_.log({"cannot sweep the recordings: " + text::printable(error.what()), LogEntry::Level::Error});
  }

  const std::uint64_t total = options_.metrics->recording_bytes = library_.total_bytes();
  const bool full = options_.limits.disk_bytes > 0 && total >= options_.limits.disk_bytes;
  if (options_.metrics->disk_full.exchange(full) != full) {
    options_.log({full ? "the space for recordings is full, so new matches are refused"
                       : "there is space for recordings",
                  full ? LogEntry::Level::Warning : LogEntry::Level::Info});
  }
  if (thorough) return kShortestSweepPause;
  return std::clamp(kPauseForEachSweep * (std::chrono::steady_clock::now() - start), kShortestSweepPause,
                    kScanPeriod);
}

// One that cannot be deleted holds up none of the others.
void Sweeper::delete_oldest() {
  const Retention& keep = options_.retention;
  const auto too_old = [&, now = std::chrono::system_clock::now()](const StoredFile& file) {
    const std::chrono::sys_time<std::chrono::nanoseconds> written{std::chrono::nanoseconds(file.modified)};
    return keep.age.count() > 0 && now - written > keep.age;
  };
  std::uint64_t total = library_.total_bytes();
  const std::vector<StoredFile> unwanted = library_.oldest([&](const StoredFile& file) {
    const bool too_much = keep.bytes > 0 && total > keep.bytes;
    total -= file.bytes;
    return too_much || too_old(file);
  });
  std::exception_ptr failure;
  for (const StoredFile& file : unwanted) {
    const std::filesystem::path path = options_.record_dir / file.name;
    try {
      remove_recording(*options_.disk, path);
      ++options_.metrics->recordings_deleted;
      options_.log({fmt::format("deleted {} for its {}", text::printable(path.string()),
                                too_old(file) ? "age" : "space")});
    } catch (const disk::FileError&) {
      failure = std::current_exception();
    }
  }
  if (!unwanted.empty()) library_.refresh(/*thorough=*/false);
  if (failure) std::rethrow_exception(failure);
}

}  // namespace sortie::host
