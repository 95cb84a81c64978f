// Recordings by path: opening one to play it, and giving a writer a file. Failures are FileErrors.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include "disk/disk.h"
#include "recording/playback.h"
#include "recording/writer.h"

namespace sortie::recording {

class WriteScheduler;

using disk::FileError;

// Another writer has it open.
class FileInUse : public FileError {
 public:
  using FileError::FileError;
};

// Reads the file a block at a time, as far as it went when it was opened. A read that the system refuses
// throws, so that it is never taken for damage.
Source open_source(const std::filesystem::path& path, disk::Disk& disk = disk::local_disk());
// Throws if not even the start of the file can be read.
Playback open_playback(const std::filesystem::path& path, disk::Disk& disk = disk::local_disk());

// Looks only at the end of the file. False if it cannot be read.
bool is_finished(const std::filesystem::path& path);
// The same, but it throws if it is the system that refuses.
bool is_finished(const Source& source);

// By its name or by its first bytes: a file that no command's other output may replace.
bool is_recording(const std::filesystem::path& path);

// In hexadecimal.
std::string sha256_of(const std::filesystem::path& path);

// What all copies of one match's recording have in common. Empty for a clip, a rerun or a scene, which no
// league counts.
std::string match_key(const Playback& playback);

struct WriterOptions {
  // Creates the file, compresses and writes on its own threads, within a second, so that no call of the
  // writer's waits for the disk. The callbacks, and the `done` of Writer::finish, are then called on those
  // threads, even if the writer is gone. It must outlive the writer. With none, the writer's own calls write,
  // every few hundred ticks, and its constructor throws if the file cannot be created.
  WriteScheduler* scheduler = nullptr;
  // Told, once, why the recording has stopped short: a full disk, say. The writer then ignores what it is
  // given. If this is empty and there is no scheduler, the writer throws instead.
  std::function<void(const std::string& cause)> on_failure;
  // With this and a scheduler, what the disk refuses is kept, and tried again on every pass. It is told each
  // time, and whether `done` has to wait for a later pass.
  std::function<void(const std::string& cause, bool delays_closing)> on_setback;
  // The file has caught up after a setback, and is not being closed.
  std::function<void()> on_recovery;
  // Called just before a file is created, and before it is synced. What they throw counts as the disk's.
  std::function<void()> before_open;
  std::function<void()> before_commit;
  disk::Disk* disk = &disk::local_disk();
};

// For a Writer, which has it create the file. It never overwrites one.
std::shared_ptr<Sink> new_file(std::filesystem::path path, WriterOptions options = {});

// Goes on with an unfinished file, and leaves its `playback` at the end, with the world and lineup to go on
// from. Half a chunk at the end is cut off, and so are the zeros that a loss of power can leave there.
// Throws, and changes nothing, if the file is finished, damaged or not what these rules give; FileInUse if
// another writer has it open.
std::unique_ptr<Writer> resume_file(const std::filesystem::path& path, Playback& playback,
                                    WriterOptions options = {});

}  // namespace sortie::recording
