// The sink of a recording's file: what a writer has been given and the file does not have yet. One thread
// fills it; the same or a scheduler's drains it, and does all the encoding, compressing and writing.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <string>

#include "recording/file.h"
#include "recording/output_file.h"
#include "recording/write_scheduler.h"

namespace sortie::recording {

class WriteQueue : public Sink, public std::enable_shared_from_this<WriteQueue> {
 public:
  static std::shared_ptr<WriteQueue> make(OutputFile file, WriterOptions options, ChunkEncoder encoder);
  WriteQueue(OutputFile file, WriterOptions options, ChunkEncoder encoder);
  WriteQueue(const WriteQueue&) = delete;
  WriteQueue& operator=(const WriteQueue&) = delete;
  ~WriteQueue() override;

  void update(const std::function<void(ChunkQueue&)>& change) override;
  void flush() override;
  void close(std::function<void(const Closed&)> done) override;

  void end_run();
  // Writes the jobs that are waiting, and returns true if they were the last. One thread at a time calls it.
  [[nodiscard]] bool drain();
  // After the last, on any thread: waits until the file is on the disk, closes it, and calls `done`. After a
  // setback the queue is to be drained again instead.
  void commit();
  [[nodiscard]] bool is_done() const { return phase_ == Phase::Done; }
  // When nothing will drain it again: a setback that still stands becomes a failure.
  void give_up();

 private:
  enum class Phase : std::uint8_t { Writing, Committing, Done };

  void write_now();
  // False after a setback. A failure is reported, and from then on no action is tried.
  bool attempt(const std::function<void()>& action, bool closing);
  void fail(const std::string& cause, std::error_code code = {});
  // Needs the lock.
  void count_backlog();

  std::mutex mutex_;  // Guards the members from here to the blank line.
  ChunkQueue queue_;
  std::string failure_;
  bool closing_ = false;
  std::function<void(const Closed&)> done_;
  std::size_t unwritten_bytes_ = 0;
  std::size_t backlog_bytes_ = 0;  // Its part of the backlog.

  WriterOptions options_;
  std::shared_ptr<Backlog> backlog_;
  OutputFile file_;
  ChunkEncoder encoder_;
  bool started_;  // It has a file, or something to put in one.
  std::string setback_;
  bool failed_ = false;
  std::atomic<Phase> phase_ = Phase::Writing;
};

}  // namespace sortie::recording
