// Recordings by path: opening one to play it, and giving a writer a file. Failures are FileErrors.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include "disk/error.h"
#include "recording/playback.h"
#include "recording/writer.h"

namespace sortie::recording {

class WriterThread;

using disk::FileError;

// Another writer has it open.
class FileInUse : public FileError {
 public:
  using FileError::FileError;
};

// Reads the file a block at a time, as far as it went when it was opened.
Source open_source(const std::filesystem::path& path);
// Throws if not even the start of the file can be read.
Playback open_playback(const std::filesystem::path& path);

// Looks only at the end of the file. False if it cannot be read.
bool is_finished(const std::filesystem::path& path);

// In hexadecimal.
std::string sha256_of(const std::filesystem::path& path);

// What all copies of one match's recording have in common. Empty for a clip, a rerun or a scene, which no
// league counts.
std::string match_key(const std::filesystem::path& path, const Playback& playback);

struct WriterOptions {
  // Creates the file, compresses and writes on its own threads, within a second, so that no call of the
  // writer's waits for the disk. The callbacks, and the `done` of Writer::finish, are then called on those
  // threads, even if the writer is gone. It must outlive the writer. With none, the writer's own calls write,
  // every few hundred ticks, and its constructor throws if the file cannot be created.
  WriterThread* writer_thread = nullptr;
  // Told, once, why the recording has stopped short: a full disk, say. The writer then ignores what it is
  // given. If this is empty and there is no writer thread, the writer throws instead.
  std::function<void(const std::string& cause)> on_failure;
  // Called just before a new file is created. If it throws, the file is not, and that is the failure.
  std::function<void()> before_open;
};

// For a Writer, which has it create the file. It never overwrites one.
std::shared_ptr<Sink> new_file(std::filesystem::path path, WriterOptions options = {});

// Goes on with an unfinished file, and leaves its `playback` at the end, with the world and lineup to go on
// from. Half a chunk at the end is cut off. Throws, and changes nothing, if the file is finished, damaged or
// not what these rules give; FileInUse if another writer has it open.
std::unique_ptr<Writer> resume_file(const std::filesystem::path& path, Playback& playback,
                                    WriterOptions options = {});

}  // namespace sortie::recording
