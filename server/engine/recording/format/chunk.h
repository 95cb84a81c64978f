// The bytes of a .sortie file: a signature, then checksummed chunks of zstd-compressed protobuf.
// docs/recordings.md is the specification.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <string>
#include <string_view>

#include "recording/recording.h"

namespace google::protobuf {
class Message;
}

namespace sortie::recording {

inline constexpr std::string_view kSignature = "\x89SORTIE\n";
inline constexpr std::uint64_t kFirstChunkOffset = kSignature.size() + sizeof kFormatVersion;
// Of a chunk's message, compressed or not.
inline constexpr std::size_t kMaxContentBytes = std::size_t{32} << 20;

enum class ChunkKind : char { Header = 'H', Ticks = 'T', Snapshot = 'S', Result = 'R', End = 'E' };

struct Chunk {
  ChunkKind kind = ChunkKind::End;
  sim::Tick tick = 0;        // The number of ticks played once it is read.
  std::uint64_t offset = 0;  // Of its first byte,
  std::uint64_t end = 0;     // and of the next chunk's.
  std::string payload;       // Still compressed.
};

// Says what is wrong with a chunk; whoever catches it knows which.
class BadChunk : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The file ends inside the chunk.
class CutChunk : public BadChunk {
 public:
  CutChunk() : BadChunk("the file ends inside a chunk") {}
};

// The size that the payload claims for its message; 0 if `unpack` would refuse the claim.
std::size_t unpacked_size(const Chunk& chunk);

// Throws BadChunk.
void unpack(const Chunk& chunk, google::protobuf::Message& message);

// Makes the bytes of a file. Each checksum takes in the one before, so no chunk can be dropped or moved.
class ChunkEncoder {
 public:
  // For a new file.
  ChunkEncoder();
  // To add to a file whose last four bytes are these.
  explicit ChunkEncoder(std::uint32_t last_word) : last_word_(last_word) {}

  // Throws BadChunk if the message is too large.
  void add(ChunkKind kind, sim::Tick tick, const google::protobuf::Message& message);
  void add_payload(ChunkKind kind, sim::Tick tick, std::string_view payload);

  // The bytes made since the last call.
  std::string take();

 private:
  std::uint32_t last_word_ = kFormatVersion;
  std::string bytes_;
};

// Reads chunks from anywhere in a file, as far as it went when it was opened.
class ChunkFile {
 public:
  // Throws FileError unless the file starts with our signature and a format version that we know.
  explicit ChunkFile(std::filesystem::path path);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::uint64_t size() const { return size_; }

  // Throws BadChunk.
  Chunk read(std::uint64_t offset);
  // What a ChunkEncoder needs to go on from there.
  std::uint32_t word_before(std::uint64_t offset);
  bool ends_with_end_chunk();

 private:
  void read_bytes(std::uint64_t offset, std::size_t count, std::string& onto);

  std::filesystem::path path_;
  std::ifstream stream_;
  std::uint64_t size_ = 0;
  // Chunks are mostly read in order, and a seek would throw away the stream's buffer.
  std::uint64_t position_ = 0;
  std::uint32_t last_word_ = 0;
};

}  // namespace sortie::recording
