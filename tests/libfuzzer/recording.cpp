// Recordings, both as raw bytes and as sound files whose chunks say anything.
#include <vector>

#include <zstd.h>

#include "recording/format/chunk.h"
#include "recording/playback.h"
#include "targets.h"

namespace sortie::libfuzzer {
namespace {

constexpr std::size_t kRoomToGrow = 256;
constexpr std::size_t kLargestMutated = std::size_t{1} << 20;
constexpr int kTicksPlayed = 40;

std::string mutate_payload(const std::string& payload) {
  const auto declared = ZSTD_getFrameContentSize(payload.data(), payload.size());
  if (declared > kLargestMutated) return payload;
  std::vector<std::uint8_t> content(declared + kRoomToGrow);
  ZSTD_decompress(content.data(), declared, payload.data(), payload.size());
  content.resize(LLVMFuzzerMutate(content.data(), declared, content.size()));
  std::string mutated(ZSTD_compressBound(content.size()), '\0');
  mutated.resize(ZSTD_compress(mutated.data(), mutated.size(), content.data(), content.size(), 1));
  return mutated;
}

}  // namespace

void recording(std::string_view input) {
  try {
    recording::Playback playback(recording::from_bytes(std::string(input)));
    for (int left = kTicksPlayed; left > 0 && playback.step(); --left) {
    }
    // Seeking loads a snapshot, but may also play all the ticks since one.
    if (input.size() % 16 == 0) playback.seek(std::min(playback.last_tick(), playback.first_tick() + 1200));
    expect(playback.world().tick <= playback.last_tick(), "playback stays inside the recording");
  } catch (const recording::BadRecording&) {
    return;
  }
}

std::string mutate_chunk(std::string_view file, unsigned seed) {
  std::vector<recording::Chunk> chunks;
  try {
    const recording::ChunkReader source(recording::from_bytes(std::string(file)));
    for (auto offset = recording::kFirstChunkOffset; offset < file.size(); offset = chunks.back().end)
      chunks.push_back(source.read(offset));
  } catch (const std::runtime_error&) {
    return {};
  }
  if (chunks.empty()) return {};
  recording::Chunk& victim = chunks[seed % chunks.size()];
  victim.payload = mutate_payload(victim.payload);
  recording::ChunkEncoder encoder;
  for (const recording::Chunk& chunk : chunks) encoder.add_payload(chunk.kind, chunk.tick, chunk.payload);
  return encoder.take();
}

}  // namespace sortie::libfuzzer
