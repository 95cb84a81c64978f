// What a writer has been given and its file does not have yet. One thread fills it, at the cost of a few
// copies; the same or another empties it, and does all the encoding, compressing and writing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "recording/format/chunk.h"
#include "recording/format/run.h"
#include "recording/output_file.h"
#include "recording/writer.h"

namespace sortie::recording {

class WriteQueue {
 public:
  // Encodes something that comes after all that was added before.
  using Job = std::function<void(ChunkEncoder&)>;

  // `start` is where the next tick will be.
  WriteQueue(std::unique_ptr<OutputFile> file, ChunkEncoder encoder, const sim::World& start,
             std::function<void(const std::string&)> on_failure);

  void add(const TickInputs& turn, std::uint64_t hash);
  // These two are stamped with the present tick.
  void add(NameChange naming);
  void add(Chat line);
  // `bytes` is about what the job holds in memory.
  void add(Job job, std::size_t bytes);
  void end_run();
  // Nothing more is taken. `done` is kept for `put_away`.
  void close(std::function<void(const Closed&)> done);

  [[nodiscard]] bool has_jobs();

  // Writes the jobs that are waiting, and returns true, once, if they were the last. Only one thread calls
  // these two.
  [[nodiscard]] bool empty();
  [[nodiscard]] bool is_closed() const { return closed_; }

  // After the last, on any thread: waits until the file is on the disk, closes it, and calls `done`.
  void put_away();

 private:
  [[nodiscard]] bool is_open() const { return !closing_ && failure_.empty(); }
  void grow_run(std::size_t bytes);
  void queue_run();
  void queue(Job job, std::size_t bytes);
  // Unless the file has failed already. If it does now, or `failure` says why it will, that is reported.
  void use_file(const std::function<void()>& action, std::string failure = {});

  std::mutex mutex_;  // Guards the members from here to the blank line.
  Run run_;
  std::vector<std::uint64_t> hashes_;
  std::size_t run_bytes_ = 0;
  std::vector<Job> jobs_;
  std::size_t waiting_bytes_ = 0;
  std::string failure_;
  bool closing_ = false;
  std::function<void(const Closed&)> done_;

  const std::filesystem::path path_;
  std::unique_ptr<OutputFile> file_;  // Null once it is closed or has failed.
  ChunkEncoder encoder_;
  std::function<void(const std::string&)> on_failure_;
  bool closed_ = false;
};

}  // namespace sortie::recording
