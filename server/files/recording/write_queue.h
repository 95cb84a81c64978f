// The sink of a recording's file: what a writer has been given and the file does not have yet. One thread
// fills it; the same or a writer thread drains it, and does all the encoding, compressing and writing.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <string>

#include "recording/file.h"
#include "recording/output_file.h"

namespace sortie::recording {

class WriteQueue : public Sink, public std::enable_shared_from_this<WriteQueue> {
 public:
  // With no `file`, the first drain that has something to write creates it.
  static std::shared_ptr<WriteQueue> make(std::filesystem::path path, WriterOptions options,
                                          std::unique_ptr<OutputFile> file, ChunkEncoder encoder);

  void update(const std::function<void(ChunkQueue&)>& change) override;
  void flush() override;
  void close(std::function<void(const Closed&)> done) override;

  void end_run();
  // Writes the jobs that are waiting, and returns true, once, if they were the last. Only one thread calls
  // these two.
  [[nodiscard]] bool drain();
  [[nodiscard]] bool is_drained() const { return drained_; }

  // After the last, on any thread: waits until the file is on the disk, closes it, and calls `done`.
  void commit();

 private:
  void open();
  void write_now();
  // Unless the file has failed already. If it does now, or `failure` says why it will, that is reported.
  void use_file(const std::function<void()>& action, std::string failure = {});

  std::mutex mutex_;  // Guards the members from here to the blank line.
  ChunkQueue queue_;
  std::string failure_;
  bool closing_ = false;
  std::function<void(const Closed&)> done_;

  std::filesystem::path path_;
  WriterOptions options_;
  std::unique_ptr<OutputFile> file_;
  ChunkEncoder encoder_;
  bool failed_ = false;
  bool drained_ = false;
};

}  // namespace sortie::recording
