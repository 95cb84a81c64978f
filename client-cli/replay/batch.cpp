#include "client-cli/replay/batch.h"

#include <algorithm>
#include <iostream>
#include <thread>

#include <fmt/format.h>
#include <unistd.h>

#include "disk/error.h"
#include "text/text.h"

namespace sortie::cli {

command_line::Option recordings_argument(std::vector<std::filesystem::path>& paths) {
  return command_line::option("FILE", paths, "A .sortie file, or a folder of them").required();
}

command_line::Option jobs_option(std::optional<unsigned>& jobs) {
  return command_line::option("-j,--jobs", jobs, "How many files at once (default: one for each core)")
      .range(1, 1024);
}

Batch::Batch(const std::vector<std::filesystem::path>& paths) {
  for (const std::filesystem::path& path : paths) {
    std::error_code error;
    if (!std::filesystem::is_directory(path, error)) {
      files_.push_back(path);
      continue;
    }
    const std::ptrdiff_t before = std::ssize(files_);
    for (const auto& entry : std::filesystem::directory_iterator(path))
      if (text::equal_ignoring_case(entry.path().extension().string(), recording::kExtension))
        files_.push_back(entry.path());
    if (std::ssize(files_) == before)
      throw disk::FileError(disk::about_file(path, "it has no .sortie files"));
    std::sort(files_.begin() + before, files_.end());
  }
}

void Batch::run(std::optional<unsigned> jobs, const Task& work, const Task& report) {
  std::vector<std::promise<void>> promises(files_.size());
  std::vector<std::future<void>> futures;
  futures.reserve(promises.size());
  for (std::promise<void>& promise : promises) futures.push_back(promise.get_future());
  std::atomic<std::size_t> next = 0;
  const std::size_t threads = jobs.value_or(std::max(std::thread::hardware_concurrency(), 1U));
  std::vector<std::jthread> workers;
  while (workers.size() < std::min(threads, files_.size())) {
    workers.emplace_back([&] {
      for (std::size_t index = next++; index < files_.size(); index = next++) {
        work(index);
        ++done_;
        promises[index].set_value();
      }
    });
  }
  for (std::size_t index = 0; index < files_.size(); ++index) {
    await(futures[index]);
    report(index);
  }
}

void Batch::play_through(recording::Playback& playback) {
  constexpr sim::Tick kProgressTicks = 100;
  while (playback.step())
    if (playback.world().tick % kProgressTicks == 0) ticks_ += kProgressTicks;
}

// A terminal gets a line that is rewritten, and a log a new line now and then.
void Batch::await(const std::future<void>& future) {
  const bool terminal = isatty(STDERR_FILENO) != 0;
  const std::chrono::milliseconds period(terminal ? 200 : 5000);
  bool shown = false;
  for (; future.wait_until(last_progress_ + period) != std::future_status::ready; shown = true) {
    last_progress_ = std::chrono::steady_clock::now();
    std::cerr << fmt::format("verifying: {} of {} files done, {} ticks played{}", done_.load(), files_.size(),
                             ticks_.load(), terminal ? '\r' : '\n');
  }
  if (shown && terminal) std::cerr << "\x1b[K";
}

}  // namespace sortie::cli
