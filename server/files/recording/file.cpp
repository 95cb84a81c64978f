#include "recording/file.h"

#include <algorithm>
#include <system_error>
#include <utility>

#include "disk/file.h"
#include "recording/reader.h"
#include "recording/sha256.h"
#include "recording/write_queue.h"
#include "text/text.h"

namespace sortie::recording {
namespace {

// Chunks are small and mostly read in order, so one system call serves many.
class BlockCache {
 public:
  explicit BlockCache(disk::File file) : file_(std::move(file)) {}

  std::string_view read(std::uint64_t offset, std::size_t count) {
    constexpr std::size_t kBlockBytes = std::size_t{16} << 10;
    if (offset < start_ || offset + count > start_ + block_.size()) {
      file_.seek(offset);
      block_ = file_.read(std::max(count, kBlockBytes));
      start_ = offset;
    }
    return std::string_view(block_).substr(offset - start_, count);
  }

 private:
  disk::File file_;
  std::uint64_t start_ = 0;
  std::string block_;
};

// A loss of power can leave a file longer than what reached the disk, with zeros for the rest.
bool is_torn(const Reader& reader) {
  const std::uint64_t sound = reader.index().last.offset;
  Source stored = reader.source();
  while (stored.size > sound) {
    const std::size_t count = std::min<std::uint64_t>(stored.size - sound, 4096);
    const std::size_t kept = stored.read(stored.size - count, count).find_last_not_of('\0') + 1;
    stored.size -= count - kept;
    if (kept > 0) break;
  }
  const std::optional<Flaw> flaw = Reader(std::move(stored)).index().flaw;
  return !flaw || flaw->kind == Flaw::Kind::Cut;
}

// Plays the file's last stretch, and returns the offset at which to go on.
std::uint64_t resume_offset(const std::filesystem::path& path, Playback& playback) {
  const auto refusal = [&](const std::string& cause) {
    return FileError(disk::about_file(path, "cannot be resumed: " + cause));
  };
  const ChunkIndex& index = playback.reader().index();
  if (index.finished) throw refusal("it is finished");
  playback.seek_to_end();
  playback.ledger();  // For an older file, this plays the rest of it.
  const std::optional<Flaw>& flaw = playback.flaw();
  if (flaw && (flaw->offset != index.last.offset || !is_torn(playback.reader())))
    throw refusal(flaw->message);
  return index.result.value_or(index.last).offset;
}

std::string digest_of(const Source& source) {
  constexpr std::uint64_t kBlockBytes = std::uint64_t{64} << 10;
  Sha256 digest;
  for (std::uint64_t offset = 0; offset < source.size; offset += kBlockBytes)
    digest.add(source.read(offset, std::min(kBlockBytes, source.size - offset)));
  return digest.finish();
}

// Looking first keeps out a pipe, which would never open.
disk::File open_regular(const std::filesystem::path& path, disk::Disk& disk) {
  using std::filesystem::file_type;
  const std::optional<disk::Status> status = disk.status(path, disk::Links::Follow);
  if (!status || status->type == file_type::regular) return {path, disk::OpenMode::Read, disk};
  throw FileError(path, "read",
                  std::make_error_code(status->type == file_type::directory ? std::errc::is_a_directory
                                                                            : std::errc::not_supported));
}

}  // namespace

Source open_source(const std::filesystem::path& path, disk::Disk& disk) {
  try {
    disk::File file = open_regular(path, disk);
    const std::uint64_t size = file.size();
    return {path.string(), size,
            std::bind_front(&BlockCache::read, std::make_shared<BlockCache>(std::move(file)))};
  } catch (const FileError& error) {
    const bool irregular = error.code() == std::errc::not_supported;
    throw FileError(disk::about_file(path, irregular ? "not a regular file" : error.code().message()),
                    error.code());
  }
}

Playback open_playback(const std::filesystem::path& path, disk::Disk& disk) {
  try {
    return Playback(open_source(path, disk));
  } catch (const BadRecording& error) {
    throw FileError(error.what());
  }
}

bool is_finished(const std::filesystem::path& path) {
  try {
    return is_finished(open_source(path));
  } catch (const FileError&) {
    return false;
  }
}

bool is_finished(const Source& source) {
  try {
    return ChunkReader(source).ends_with_end_chunk();
  } catch (const BadRecording&) {
    return false;
  }
}

bool is_recording(const std::filesystem::path& path) {
  if (text::equal_ignoring_case(path.extension().string(), kExtension)) return true;
  try {
    return open_regular(path, disk::local_disk()).read(kSignature.size()) == kSignature;
  } catch (const FileError&) {
    return false;
  }
}

std::string sha256_of(const std::filesystem::path& path) { return digest_of(open_source(path)); }

std::string match_key(const Playback& playback) {
  const Label& label = playback.label();
  if (!playback.reader().header().from_setup || label.properties.contains("cut_from") ||
      label.properties.contains("rerun_of")) {
    return "";
  }
  return label.match_id.empty() ? digest_of(playback.reader().source()) : label.match_id;
}

std::shared_ptr<Sink> new_file(std::filesystem::path path, WriterOptions options) {
  OutputFile file(*options.disk, std::move(path), options.before_open);
  return WriteQueue::make(std::move(file), std::move(options), ChunkEncoder());
}

std::unique_ptr<Writer> resume_file(const std::filesystem::path& path, Playback& playback,
                                    WriterOptions options) {
  OutputFile file(*options.disk, path, options.before_open);
  if (file.reopen() != playback.reader().source().size)
    throw FileInUse(disk::about_file(path, "cannot be resumed: it has changed since it was read"));
  const std::uint64_t offset = resume_offset(path, playback);
  const ChunkEncoder encoder(playback.reader().chunks().word_before(offset));
  file.keep(offset);
  return std::make_unique<Writer>(WriteQueue::make(std::move(file), std::move(options), encoder), playback);
}

}  // namespace sortie::recording
