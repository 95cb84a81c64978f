// Plays many recordings, several at once, and shows progress on standard error.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <future>
#include <optional>
#include <vector>

#include "command_line/option.h"
#include "recording/playback.h"

namespace sortie::cli {

command_line::Option recordings_argument(std::vector<std::filesystem::path>& paths);
command_line::Option jobs_option(std::optional<unsigned>& jobs);

class Batch {
 public:
  using Task = std::function<void(std::size_t index)>;

  // A folder stands for the recordings in it. Throws FileError if it has none.
  explicit Batch(const std::vector<std::filesystem::path>& paths);

  [[nodiscard]] const std::vector<std::filesystem::path>& files() const { return files_; }

  // For each file, calls `work`, which must not throw, on some thread; and then `report`, on this one and in
  // order.
  void run(std::optional<unsigned> jobs, const Task& work, const Task& report);
  // For `work` to call, so that the ticks count as progress.
  void play_through(recording::Playback& playback);

 private:
  void await(const std::future<void>& future);

  std::vector<std::filesystem::path> files_;
  std::atomic<std::size_t> done_ = 0;
  std::atomic<std::uint64_t> ticks_ = 0;
  std::chrono::steady_clock::time_point last_progress_ = std::chrono::steady_clock::now();
};

}  // namespace sortie::cli
