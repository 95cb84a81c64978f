// Compresses and writes for any number of writers, so that no tick waits for a disk. One thread writes.
// Another waits for each finished file to reach the disk, so that the matches still being played do not wait
// with it.
#pragma once

#include <array>
#include <chrono>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <stop_token>
#include <thread>
#include <vector>

namespace sortie::recording {

class WriteQueue;

class WriterThread {
 public:
  // How often every recording is brought up to date. Each round costs a chunk, so it is as near to the
  // promised second as leaves time for the writing.
  static constexpr std::chrono::milliseconds kRound{900};

  // Its destructor waits until all that its writers gave it is written, and all that they closed is put away.
  WriterThread();

 private:
  friend class Writer;

  // Empties the queue on every round, until it is closed.
  void tend(std::shared_ptr<WriteQueue> queue);
  // Empties it now.
  void hurry(std::shared_ptr<WriteQueue> queue);
  void write(const std::stop_token& stop);
  void put_away(const std::stop_token& stop);

  using WriteQueues = std::vector<std::shared_ptr<WriteQueue>>;

  // A round is made a part at a time. A thousand files in one go would take a core from the ticks for 60 ms.
  static constexpr std::size_t kParts = 60;

  std::mutex mutex_;
  std::condition_variable_any has_urgent_;
  std::condition_variable_any has_written_;
  std::array<WriteQueues, kParts> tended_;
  std::size_t ever_tended_ = 0;
  WriteQueues urgent_;
  WriteQueues written_;
  // In this order, so that the closer is the last to stop.
  std::jthread closer_;
  std::jthread writer_;
};

}  // namespace sortie::recording
