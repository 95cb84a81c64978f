#include "recording/writer_thread.h"

#include <algorithm>
#include <utility>

#include "recording/write_queue.h"

namespace sortie::recording {

WriterThread::WriterThread()
    : committer_([this](const std::stop_token& stop) { commit(stop); }),
      writer_([this](const std::stop_token& stop) { write(stop); }) {}

WriterThread::~WriterThread() {
  writer_ = {};
  committer_ = {};
  for (const WriteQueues& part : queues_)
    for (const auto& queue : part) queue->give_up();
}

void WriterThread::add(std::shared_ptr<WriteQueue> queue) {
  const std::scoped_lock lock(mutex_);
  queues_[ever_added_++ % kParts].push_back(std::move(queue));
}

void WriterThread::drain_now(std::shared_ptr<WriteQueue> queue) {
  const std::scoped_lock lock(mutex_);
  urgent_.push_back(std::move(queue));
  has_urgent_.notify_one();
}

void WriterThread::write(const std::stop_token& stop) {
  constexpr std::chrono::milliseconds kPartTime = kFlushPeriod / kParts;
  auto next_part = std::chrono::steady_clock::now() + kPartTime;
  std::size_t part = 0;
  std::unique_lock lock(mutex_);
  for (bool last = false; !last;) {
    has_urgent_.wait_until(lock, stop, next_part, [&] { return !urgent_.empty(); });
    last = stop.stop_requested();
    WriteQueues batch = std::exchange(urgent_, {});
    const auto now = std::chrono::steady_clock::now();
    next_part = std::max(next_part, now - kFlushPeriod);  // After a stall, one whole pass makes up for all.
    for (std::size_t taken = 0; taken < kParts && (last || now >= next_part); ++taken) {
      WriteQueues& due = queues_[part++ % kParts];
      std::erase_if(due, [](const auto& queue) { return queue->is_done(); });
      batch.insert(batch.end(), due.begin(), due.end());
      next_part += kPartTime;
    }
    lock.unlock();
    ++progress_;
    for (const auto& queue : batch) {
      ++progress_;
      queue->end_run();
      if (!queue->drain()) continue;
      const std::scoped_lock relock(mutex_);
      written_.push_back(queue);
      has_written_.notify_one();
    }
    batch.clear();
    lock.lock();
  }
}

void WriterThread::commit(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (has_written_.wait(lock, stop, [&] { return !written_.empty(); })) {
    WriteQueues batch = std::exchange(written_, {});
    lock.unlock();
    for (const auto& queue : batch) queue->commit();
    batch.clear();
    lock.lock();
  }
}

}  // namespace sortie::recording
