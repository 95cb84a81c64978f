#include "recording/write_queue.h"

#include <cstddef>
#include <utility>
#include <vector>

#include "recording/writer_thread.h"

namespace sortie::recording {
namespace {

// A disk that has stopped answering costs the recording, and not all of the server's memory.
constexpr std::size_t kMaxWaitingBytes = std::size_t{128} << 20;

}  // namespace

std::shared_ptr<WriteQueue> WriteQueue::make(std::filesystem::path path, WriterOptions options,
                                             std::unique_ptr<OutputFile> file, ChunkEncoder encoder) {
  auto queue = std::make_shared<WriteQueue>();
  queue->path_ = std::move(path);
  queue->options_ = std::move(options);
  queue->file_ = std::move(file);
  queue->encoder_ = std::move(encoder);
  if (queue->options_.writer_thread != nullptr) queue->options_.writer_thread->add(queue);
  return queue;
}

void WriteQueue::update(const std::function<void(ChunkQueue&)>& change) {
  std::unique_lock lock(mutex_);
  if (!failure_.empty()) return;
  change(queue_);
  if (queue_.bytes() > kMaxWaitingBytes)
    failure_ = disk::about_file(path_, "the disk does not keep up with the match");
  if (options_.writer_thread != nullptr || queue_.empty()) return;
  lock.unlock();
  if (file_ == nullptr) open();  // Here, so that the writer's constructor throws.
  write_now();
}

void WriteQueue::flush() {
  end_run();
  if (options_.writer_thread != nullptr)
    options_.writer_thread->drain_now(shared_from_this());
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
  if (drained_) return false;
  std::unique_lock lock(mutex_);
  const std::vector<ChunkQueue::Job> jobs = queue_.take();
  std::string failure = failure_;
  drained_ = closing_;
  lock.unlock();

  const auto write = [&] {
    if (jobs.empty()) return;
    if (file_ == nullptr) open();
    for (const ChunkQueue::Job& job : jobs) job(encoder_);
    file_->add(encoder_.take());
  };
  use_file(write, std::move(failure));
  return drained_;
}

void WriteQueue::commit() {
  Closed outcome;
  if (file_ != nullptr) use_file([&] { outcome.sha256 = file_->close(); });
  file_ = nullptr;
  std::unique_lock lock(mutex_);
  outcome.failure = failure_;
  const auto done = std::exchange(done_, {});
  lock.unlock();
  if (done) done(outcome);
}

void WriteQueue::open() {
  if (options_.before_open) options_.before_open();
  file_ = std::make_unique<OutputFile>(path_, OutputFile::OpenMode::New);
}

void WriteQueue::write_now() {
  if (drain()) commit();
}

void WriteQueue::use_file(const std::function<void()>& action, std::string failure) {
  if (failed_) return;
  try {
    action();
  } catch (const FileError& error) {
    failure = error.what();
  } catch (const std::exception& error) {
    failure = disk::about_file(path_, error.what());
  }
  if (failure.empty()) return;
  failed_ = true;
  file_ = nullptr;
  {
    const std::scoped_lock lock(mutex_);
    failure_ = failure;
  }
  if (options_.on_failure)
    options_.on_failure(failure);
  else if (options_.writer_thread == nullptr)
    throw FileError(failure);
}

}  // namespace sortie::recording
