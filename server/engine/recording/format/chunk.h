// The bytes of a .sortie file: a signature, then checksummed chunks of zstd-compressed protobuf.
// docs/recordings.md is the specification.
#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

#include "recording/recording.h"
#include "recording/source.h"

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

  // The bytes made since the last `take`.
  [[nodiscard]] const std::string& bytes() const { return bytes_; }
  std::string take();

 private:
  std::uint32_t last_word_ = kFormatVersion;
  std::string bytes_;
};

// Reads chunks from anywhere in a recording.
class ChunkReader {
 public:
  // Throws BadRecording unless the bytes start with our signature and a format version that we know.
  explicit ChunkReader(Source source);

  [[nodiscard]] const Source& source() const { return source_; }

  // Throws BadChunk.
  [[nodiscard]] Chunk read(std::uint64_t offset) const;
  // What a ChunkEncoder needs to go on from there. Throws BadChunk.
  [[nodiscard]] std::uint32_t word_before(std::uint64_t offset) const;
  [[nodiscard]] bool ends_with_end_chunk() const;

 private:
  [[nodiscard]] std::string_view bytes_at(std::uint64_t offset, std::size_t count) const;

  Source source_;
};

}  // namespace sortie::recording
