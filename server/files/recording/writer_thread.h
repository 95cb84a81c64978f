// Compresses and writes for any number of writers, so that no tick waits for a disk. One thread writes.
// Another waits for each finished file to reach the disk, so that the matches still being played do not wait
// with it.
#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <memory>
#include <mutex>
#include <stop_token>
#include <thread>
#include <vector>

#include "recording/write_scheduler.h"

namespace sortie::recording {

class WriterThread final : public WriteScheduler {
 public:
  // How often every recording is brought up to date. Each pass costs a chunk, so it is as near to the
  // promised second as leaves time for the writing.
  static constexpr std::chrono::milliseconds kFlushPeriod{900};

  WriterThread();
  WriterThread(const WriterThread&) = delete;
  WriterThread& operator=(const WriterThread&) = delete;
  // Waits until all that its writers gave it is written, and all that they closed is on the disk, or has
  // failed once more.
  ~WriterThread() override;

  void add(std::shared_ptr<WriteQueue> queue) override;
  void drain_now(std::shared_ptr<WriteQueue> queue) override;
  [[nodiscard]] std::uint64_t progress() const override { return progress_; }

 private:
  void write(const std::stop_token& stop);
  void commit(const std::stop_token& stop);

  using WriteQueues = std::vector<std::shared_ptr<WriteQueue>>;

  // A pass is made a part at a time. A thousand files in one go would take a core from the ticks for 60 ms.
  static constexpr std::size_t kParts = 60;

  std::mutex mutex_;
  std::condition_variable_any has_urgent_;
  std::condition_variable_any has_written_;
  std::array<WriteQueues, kParts> queues_;
  std::size_t ever_added_ = 0;
  WriteQueues urgent_;
  WriteQueues written_;
  std::atomic<std::uint64_t> progress_ = 0;
  std::jthread committer_;
  std::jthread writer_;
};

}  // namespace sortie::recording
