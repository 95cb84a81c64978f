// Where a writer's chunks go: memory here, or a file in recording/file.h.
#pragma once

#include <functional>
#include <string>

#include "recording/format/chunk_queue.h"

namespace sortie::recording {

struct Closed {
  std::string sha256;   // Of a whole file, in hexadecimal; empty after a failure.
  std::string failure;  // Empty if the recording is whole.
};

class Sink {
 public:
  virtual ~Sink() = default;

  // Lets `change` add to the queue, which the sink drains when it sees fit.
  virtual void update(const std::function<void(ChunkQueue&)>& change) = 0;
  // Ends the present run, and drains the queue as soon as it can.
  virtual void flush() = 0;
  // The last call. It flushes, and calls `done`, if there is one, once all is stored.
  virtual void close(std::function<void(const Closed&)> done) = 0;
};

// A new recording, in memory.
class ByteSink : public Sink {
 public:
  void update(const std::function<void(ChunkQueue&)>& change) override {
    change(queue_);
    for (const ChunkQueue::Job& job : queue_.take()) job(encoder_);
  }
  void flush() override { update(&ChunkQueue::end_run); }
  void close(std::function<void(const Closed&)> done) override {
    flush();
    if (done) done({});
  }

  // Always a whole number of chunks.
  [[nodiscard]] const std::string& bytes() const { return encoder_.bytes(); }

 private:
  ChunkQueue queue_;
  ChunkEncoder encoder_;
};

}  // namespace sortie::recording
