#include "recording/write_queue.h"

#include <utility>
#include <vector>

namespace sortie::recording {

std::shared_ptr<WriteQueue> WriteQueue::make(OutputFile file, WriterOptions options, ChunkEncoder encoder) {
  auto queue = std::make_shared<WriteQueue>(std::move(file), std::move(options), std::move(encoder));
  if (queue->options_.scheduler != nullptr) queue->options_.scheduler->add(queue);
  return queue;
}

WriteQueue::WriteQueue(OutputFile file, WriterOptions options, ChunkEncoder encoder)
    : options_(std::move(options)),
      backlog_(options_.scheduler != nullptr ? options_.scheduler->backlog() : std::make_shared<Backlog>()),
      file_(std::move(file)),
      encoder_(std::move(encoder)),
      started_(file_.was_created()) {
  ++backlog_->queues;
}

WriteQueue::~WriteQueue() {
  backlog_->bytes -= backlog_bytes_;
  --backlog_->queues;
}

void WriteQueue::update(const std::function<void(ChunkQueue&)>& change) {
  std::unique_lock lock(mutex_);
  if (!failure_.empty()) return;
  change(queue_);
  count_backlog();
  if (options_.scheduler != nullptr || queue_.empty()) return;
  lock.unlock();
  write_now();
}

// A disk that takes nothing costs the largest recordings, and not all of the server's memory.
void WriteQueue::count_backlog() {
  if (queue_.bytes() + unwritten_bytes_ == backlog_bytes_) return;
  const std::size_t before = std::exchange(backlog_bytes_, queue_.bytes() + unwritten_bytes_);
  backlog_->bytes += backlog_bytes_ - before;
  if (backlog_bytes_ < before || !failure_.empty() || !backlog_->is_too_much(backlog_bytes_)) return;
  failure_ = disk::about_file(file_.path(), "the disk does not keep up with the match");
  queue_ = {};
  backlog_->bytes -= std::exchange(backlog_bytes_, unwritten_bytes_) - unwritten_bytes_;
}

void WriteQueue::flush() {
  end_run();
  if (options_.scheduler != nullptr)
    options_.scheduler->drain_now(shared_from_this());
  else
    write_now();
}

void WriteQueue::close(std::function<void(const Closed&)> done) {
  {
    const std::scoped_lock lock(mutex_);
    queue_.end_run();
    closing_ = true;
    done_ = std::move(done);
  }
  flush();
}

void WriteQueue::end_run() {
  const std::scoped_lock lock(mutex_);
  queue_.end_run();
}

bool WriteQueue::drain() {
  if (phase_ != Phase::Writing) return false;
  std::unique_lock lock(mutex_);
  std::vector<ChunkQueue::Job> jobs = queue_.take();
  const std::string failure = failure_;
  const bool closing = closing_;
  lock.unlock();

  if (!failure.empty()) fail(failure);
  started_ = started_ || !jobs.empty();
  const auto write = [&] {
    for (const ChunkQueue::Job& job : std::exchange(jobs, {})) job(encoder_);
    file_.add(encoder_.take());
    file_.write();
  };
  const bool written = !started_ || attempt(write, closing);
  if (written && !closing && !std::exchange(setback_, {}).empty() && options_.on_recovery)
    options_.on_recovery();

  lock.lock();
  unwritten_bytes_ = file_.unwritten_bytes();
  count_backlog();
  if (written && closing) phase_ = Phase::Committing;
  return written && closing;
}

void WriteQueue::commit() {
  Closed outcome;
  const auto close_file = [&] {
    file_.write();  // If it has to be made again, `before_open` must not come last.
    if (options_.before_commit) options_.before_commit();
    outcome.sha256 = file_.commit();
  };
  if (started_ && !attempt(close_file, /*closing=*/true)) {
    phase_ = Phase::Writing;
    return;
  }
  file_.abandon();
  phase_ = Phase::Done;
  std::unique_lock lock(mutex_);
  if (failed_) outcome.failure = failure_;
  const auto done = std::exchange(done_, {});
  lock.unlock();
  if (done) done(outcome);
}

void WriteQueue::give_up() {
  if (is_done() || setback_.empty()) return;
  fail(std::exchange(setback_, {}));
  commit();
}

void WriteQueue::write_now() {
  if (drain()) commit();
}

// A new setback gets a second try at once, which is all that a file needs that has lost its name.
bool WriteQueue::attempt(const std::function<void()>& action, bool closing) {
  while (!failed_) {
    try {
      action();
      break;
    } catch (const FileLost& error) {
      fail(error.what(), error.code());
    } catch (const FileError& error) {
      if (!options_.on_setback) {
        fail(error.what(), error.code());
        break;
      }
      const bool is_new = std::exchange(setback_, error.what()).empty();
      options_.on_setback(setback_, closing && !is_new);
      if (!is_new) return false;
    } catch (const std::exception& error) {
      fail(disk::about_file(file_.path(), error.what()));
    }
  }
  return true;
}

void WriteQueue::fail(const std::string& cause, std::error_code code) {
  if (std::exchange(failed_, true)) return;
  const bool never_created = !file_.was_created();
  file_.abandon();
  setback_.clear();
  {
    const std::scoped_lock lock(mutex_);
    failure_ = cause;
  }
  if (options_.scheduler == nullptr && (never_created || !options_.on_failure)) throw FileError(cause, code);
  if (options_.on_failure) options_.on_failure(cause);
}

}  // namespace sortie::recording
