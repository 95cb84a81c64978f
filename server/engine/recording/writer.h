// Writes a recording as its match is played.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>

#include "recording/recording.h"
#include "sim/world/world.h"

namespace sortie::recording {

class Playback;
class WriterThread;
class WriteQueue;

struct WriterOptions {
  // Compresses and writes on its own threads, within a second, so that no call of the writer's waits for the
  // disk. It must outlive the writer. With none, the writer does so itself, every few hundred ticks.
  WriterThread* writer_thread = nullptr;
  // Told, once, why the recording has stopped short: a full disk, say. The writer then ignores what it is
  // given. With a writer_thread it is called on a thread of that, even if the writer is gone by then. If it
  // is empty and there is no writer_thread, the writer throws FileError instead.
  std::function<void(const std::string& cause)> on_failure;
};

struct Closed {
  std::string sha256;   // Of the whole file, in hexadecimal; empty after a failure.
  std::string failure;  // Empty if the file is whole.
};

// One that is destroyed without `finish` writes what it has, and leaves a file that can be resumed.
class Writer {
 public:
  // Makes a new file that starts from any world, or throws FileError. It never overwrites one.
  Writer(const std::filesystem::path& path, const sim::World& start, Lineup lineup, Label label = {},
         WriterOptions options = {});

  // Goes on with an unfinished file, and leaves `playback` at its end, with the world and lineup to go on
  // from. Half a chunk at the end is cut off. Throws FileError, and changes nothing, if the file is finished,
  // damaged or not what these rules give; FileInUse if another writer has it open.
  explicit Writer(Playback& playback, WriterOptions options = {});

  Writer(const Writer&) = delete;
  Writer& operator=(const Writer&) = delete;
  ~Writer();

  // `after` is the world that the turn left, and `hash` its state hash.
  void add(const TickInputs& turn, const sim::World& after, std::uint64_t hash);
  void rename(int seat, const std::string& name);
  void chat(int seat, const std::string& name, const std::string& text);

  // Ends the present chunk. Without a writer_thread, all that was added is then in the file.
  void flush();

  // Adds the scoreboard and closes the file; `reason` says why a match was cut short. `done` is called once
  // the file is on the disk: with a writer_thread, on a thread of that, even if the writer is gone by then.
  void finish(const sim::World& last, const std::string& reason = "",
              std::function<void(const Closed&)> done = {});

  // Names as last given, and the late ticks counted.
  [[nodiscard]] const Lineup& lineup() const { return lineup_; }

 private:
  // Without a writer_thread, writes what is ready.
  void keep_up();
  void write_now();

  std::shared_ptr<WriteQueue> queue_;
  WriterThread* writer_thread_;
  Lineup lineup_;
  sim::Tick last_snapshot_ = 0;
};

// Plays one tick for each entry of `inputs` from `start`, and writes them as a whole new file. Throws
// FileError.
void record(const std::filesystem::path& path, sim::World start,
            std::span<const std::vector<sim::Input>> inputs, const sim::Schedule& schedule = {},
            Lineup lineup = {}, Label label = {});

}  // namespace sortie::recording
