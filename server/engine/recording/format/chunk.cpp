#include "recording/format/chunk.h"

#include <algorithm>
#include <memory>
#include <numeric>
#include <utility>

#include <fmt/format.h>
#include <google/protobuf/message.h>
#include <xxhash.h>
#include <zstd.h>

#include "codec/parse.h"
#include "recording/format/little_endian.h"
#include "text/text.h"

namespace sortie::recording {
namespace {

// A chunk's head: kind, tick, the payload's size and a parity byte.
constexpr std::size_t kTickAt = 1;
constexpr std::size_t kSizeAt = 5;
constexpr std::size_t kHeadBytes = 10;
constexpr std::size_t kChecksumBytes = 4;

constexpr int kCompressionLevel = 6;

// It shows a flipped bit in the size for what it is, where the checksum could only say that the file is
// short.
char parity_of(std::string_view bytes) {
  return std::accumulate(bytes.begin(), bytes.end(), '\0', std::bit_xor<char>{});
}

std::string compress(const std::string& content) {
  // A context is larger than most matches, so there is one to a thread and not to a file.
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> kContext(ZSTD_createCCtx(),
                                                                                   ZSTD_freeCCtx);
  std::string payload(ZSTD_compressBound(content.size()), '\0');
  const std::size_t size = ZSTD_compressCCtx(kContext.get(), payload.data(), payload.size(), content.data(),
                                             content.size(), kCompressionLevel);
  if (ZSTD_isError(size) != 0) throw BadChunk(fmt::format("cannot compress: {}", ZSTD_getErrorName(size)));
  payload.resize(size);
  return payload;
}

std::string decompress(const std::string& payload) {
  thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> kContext(ZSTD_createDCtx(),
                                                                                   ZSTD_freeDCtx);
  // The values that stand for "unknown" and "invalid" are above the limit too.
  const auto declared = ZSTD_getFrameContentSize(payload.data(), payload.size());
  if (declared > kMaxContentBytes) {
    throw BadChunk(
        fmt::format("a chunk is not zstd with a stated size of at most {} MiB", kMaxContentBytes >> 20));
  }
  std::string content(declared, '\0');
  const std::size_t size =
      ZSTD_decompressDCtx(kContext.get(), content.data(), content.size(), payload.data(), payload.size());
  if (size != declared) throw BadChunk("a chunk does not decompress to its stated size");
  return content;
}

}  // namespace

std::size_t unpacked_size(const Chunk& chunk) {
  const auto declared = ZSTD_getFrameContentSize(chunk.payload.data(), chunk.payload.size());
  return declared > kMaxContentBytes ? 0 : declared;
}

void unpack(const Chunk& chunk, google::protobuf::Message& message) {
  if (!codec::parse(decompress(chunk.payload), message))
    throw BadChunk("a chunk does not hold a " + message.GetTypeName());
}

ChunkEncoder::ChunkEncoder() : bytes_(kSignature) { append_little_endian(bytes_, kFormatVersion); }

void ChunkEncoder::add(ChunkKind kind, sim::Tick tick, const google::protobuf::Message& message) {
  const std::string content = message.SerializeAsString();
  if (ZSTD_compressBound(content.size()) > kMaxContentBytes)
    throw BadChunk(fmt::format("a {} is over {} MiB", message.GetTypeName(), kMaxContentBytes >> 20));
  add_payload(kind, tick, compress(content));
}

void ChunkEncoder::add_payload(ChunkKind kind, sim::Tick tick, std::string_view payload) {
  const std::size_t start = bytes_.size();
  bytes_.push_back(static_cast<char>(kind));
  append_little_endian(bytes_, tick);
  append_little_endian(bytes_, static_cast<std::uint32_t>(payload.size()));
  bytes_.push_back(parity_of(std::string_view(bytes_).substr(start)));
  bytes_ += payload;
  last_word_ = XXH32(&bytes_[start], bytes_.size() - start, last_word_);
  append_little_endian(bytes_, last_word_);
}

std::string ChunkEncoder::take() { return std::exchange(bytes_, {}); }

BadRecording::BadRecording(std::string_view name, std::string_view cause)
    : std::runtime_error(fmt::format("{}: {}", text::printable(name), cause)) {}

ChunkReader::ChunkReader(Source source) : source_(std::move(source)) {
  const auto refusal = [&](const std::string& cause) { return BadRecording(source_.name, cause); };
  if (source_.size == 0) throw refusal("the file is empty");
  const std::string_view start = source_.read(0, std::min(source_.size, kFirstChunkOffset));
  if (!kSignature.starts_with(start.substr(0, kSignature.size())))
    throw refusal("not a Sortie recording, or damaged at byte 0");
  if (start.size() < kFirstChunkOffset)
    throw refusal(fmt::format("cut short at byte {}, before its header", start.size()));
  const auto version = little_endian_at<std::uint32_t>(start, kSignature.size());
  if (version != kFormatVersion) {
    throw refusal(fmt::format("it is in format version {}, and Sortie {} reads format version {}{}", version,
                              SORTIE_VERSION, kFormatVersion,
                              version > kFormatVersion ? "; use a newer Sortie" : ""));
  }
}

std::string_view ChunkReader::bytes_at(std::uint64_t offset, std::size_t count) const {
  if (offset + count > source_.size) throw CutChunk();
  const std::string_view bytes = source_.read(offset, count);
  if (bytes.size() != count) throw BadChunk("the file cannot be read there");
  return bytes;
}

std::uint32_t ChunkReader::word_before(std::uint64_t offset) const {
  return little_endian_at<std::uint32_t>(bytes_at(offset - kChecksumBytes, kChecksumBytes), 0);
}

Chunk ChunkReader::read(std::uint64_t offset) const {
  const std::uint32_t seed = word_before(offset);
  const std::string_view head = bytes_at(offset, kHeadBytes);
  const std::size_t size = little_endian_at<std::uint32_t>(head, kSizeAt);
  if (parity_of(head) != 0 || size > kMaxContentBytes) throw BadChunk("a chunk's head fails its check");
  const std::string_view bytes = bytes_at(offset, kHeadBytes + size + kChecksumBytes);
  if (XXH32(bytes.data(), kHeadBytes + size, seed) !=
      little_endian_at<std::uint32_t>(bytes, kHeadBytes + size)) {
    throw BadChunk("a chunk fails its checksum");
  }
  return {.kind = static_cast<ChunkKind>(bytes[0]),
          .tick = little_endian_at<sim::Tick>(bytes, kTickAt),
          .offset = offset,
          .end = offset + bytes.size(),
          .payload = std::string(bytes.substr(kHeadBytes, size))};
}

bool ChunkReader::ends_with_end_chunk() const {
  constexpr std::size_t kEndBytes = kHeadBytes + kChecksumBytes;
  try {
    return source_.size >= kFirstChunkOffset + kEndBytes &&
           read(source_.size - kEndBytes).kind == ChunkKind::End;
  } catch (const BadChunk&) {
    return false;
  }
}

}  // namespace sortie::recording
