#include "recording/file.h"

#include <algorithm>
#include <system_error>
#include <utility>

#include "disk/file.h"
#include "recording/reader.h"
#include "recording/sha256.h"
#include "recording/write_queue.h"

namespace sortie::recording {
namespace {

// Chunks are small and mostly read in order, so one system call serves many.
class BlockCache {
 public:
  explicit BlockCache(const std::filesystem::path& path) : file_(path, disk::File::OpenMode::Read) {}

  std::string_view read(std::uint64_t offset, std::size_t count) {
    constexpr std::size_t kBlockBytes = std::size_t{16} << 10;
    if (offset < start_ || offset + count > start_ + block_.size()) {
      try {
        file_.seek(offset);
        block_ = file_.read(std::max(count, kBlockBytes));
        start_ = offset;
      } catch (const FileError&) {
        return {};
      }
    }
    return std::string_view(block_).substr(offset - start_, count);
  }

 private:
  disk::File file_;
  std::uint64_t start_ = 0;
  std::string block_;
};

// Plays the file's last stretch, and returns the offset at which to go on.
std::uint64_t resume_offset(const std::filesystem::path& path, Playback& playback) {
  const auto refusal = [&](const std::string& cause) {
    return FileError(disk::about_file(path, "cannot be resumed: " + cause));
  };
  const ChunkIndex& index = playback.reader().index();
  if (index.finished) throw refusal("it is finished");
  std::error_code error;
  if (std::filesystem::file_size(path, error) != playback.reader().source().size)
    throw refusal("it has changed since it was read");
  playback.seek_to_end();
  playback.ledger();  // For an older file, this plays the rest of it.
  if (playback.flaw() && playback.flaw()->kind != Flaw::Kind::Cut) throw refusal(playback.flaw()->message);
  return index.result.value_or(index.last).offset;
}

}  // namespace

Source open_source(const std::filesystem::path& path) {
  std::error_code error;
  // Asking for the size first also keeps out a pipe, which would never open.
  const std::uint64_t size = std::filesystem::file_size(path, error);
  try {
    if (!error)
      return {path.string(), size, std::bind_front(&BlockCache::read, std::make_shared<BlockCache>(path))};
  } catch (const FileError& failure) {
    error = failure.code();
  }
  throw FileError(
      disk::about_file(path, error == std::errc::not_supported ? "not a regular file" : error.message()),
      error);
}

Playback open_playback(const std::filesystem::path& path) {
  try {
    return Playback(open_source(path));
  } catch (const BadRecording& error) {
    throw FileError(error.what());
  }
}

bool is_finished(const std::filesystem::path& path) {
  try {
    return ChunkReader(open_source(path)).ends_with_end_chunk();
  } catch (const std::runtime_error&) {
    return false;
  }
}

std::string sha256_of(const std::filesystem::path& path) {
  Sha256 digest;
  digest.add_file(path);
  return digest.finish();
}

std::string match_key(const std::filesystem::path& path, const Playback& playback) {
  const Label& label = playback.label();
  if (!playback.reader().header().from_setup || label.properties.contains("cut_from") ||
      label.properties.contains("rerun_of")) {
    return "";
  }
  return label.match_id.empty() ? sha256_of(path) : label.match_id;
}

std::shared_ptr<Sink> new_file(std::filesystem::path path, WriterOptions options) {
  return WriteQueue::make(std::move(path), std::move(options), nullptr, ChunkEncoder());
}

std::unique_ptr<Writer> resume_file(const std::filesystem::path& path, Playback& playback,
                                    WriterOptions options) {
  auto file = std::make_unique<OutputFile>(path, OutputFile::OpenMode::Existing);
  const std::uint64_t offset = resume_offset(path, playback);
  const ChunkEncoder encoder(playback.reader().chunks().word_before(offset));
  file->keep(offset);
  return std::make_unique<Writer>(WriteQueue::make(path, std::move(options), std::move(file), encoder),
                                  playback);
}

}  // namespace sortie::recording
