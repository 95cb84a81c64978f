// Decides when the queues of many recordings are drained and committed: on a WriterThread, or step by step in
// a test. It also bounds the memory that they hold between them while the disk takes nothing.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>

namespace sortie::recording {

class WriteQueue;

// What a number of queues hold and the disk does not have yet.
struct Backlog {
  // Past the limit, those that hold more than their share give up their recordings.
  [[nodiscard]] bool is_too_much(std::size_t held_by_one) const {
    return bytes > limit && held_by_one > limit / queues;
  }

  std::size_t limit = std::size_t{256} << 20;
  std::atomic<std::size_t> bytes = 0;
  std::atomic<std::size_t> queues = 0;
};

class WriteScheduler {
 public:
  virtual ~WriteScheduler() = default;

  // Drains the queue on every pass, until it is done.
  virtual void add(std::shared_ptr<WriteQueue> queue) = 0;
  virtual void drain_now(std::shared_ptr<WriteQueue> queue) = 0;
  // Keeps rising, unless the disk holds the writing up.
  [[nodiscard]] virtual std::uint64_t progress() const = 0;

  [[nodiscard]] const std::shared_ptr<Backlog>& backlog() const { return backlog_; }

 private:
  std::shared_ptr<Backlog> backlog_ = std::make_shared<Backlog>();
};

}  // namespace sortie::recording
