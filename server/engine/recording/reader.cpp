#include "recording/reader.h"

#include <utility>

#include <fmt/format.h>

#include "recording/format/run.h"
#include "sim/mission/validate.h"
#include "sortie/v1/recording.pb.h"
#include "text/text.h"

namespace sortie::recording {
namespace {

// A few hundred bytes can unpack to the largest message, so without this a small file could take hours to
// play. The snapshot of the most things shrinks about 14 times.
constexpr std::uint64_t kMaxShrinkage = 256;

// Runs and snapshots come in any order; then the result, the end, and nothing.
void note_chunk(const Chunk& chunk, ChunkIndex& index) {
  const bool same_tick = chunk.tick == index.last.tick;
  const bool playing = !index.result;
  if (chunk.kind == ChunkKind::Snapshot && playing && same_tick) {
    index.snapshots.push_back(index.last);
  } else if (chunk.kind == ChunkKind::Result && playing && same_tick) {
    index.result = index.last;
  } else if (chunk.kind == ChunkKind::End && !playing && same_tick && chunk.payload.empty()) {
    index.finished = true;
  } else if (chunk.kind != ChunkKind::Ticks || !playing || chunk.tick < index.last.tick ||
             chunk.tick - index.last.tick > kMaxRunTicks) {
    throw BadChunk("a chunk is of an unknown kind, or out of its place");
  }
  index.last = {chunk.tick, chunk.end};
  ++index.chunks;
}

}  // namespace

Flaw make_flaw(Flaw::Kind kind, Position position, std::string_view cause) {
  const std::string where =
      kind == Flaw::Kind::Mismatch
          ? fmt::format("first differs at tick {}", position.tick)
          : fmt::format("{} from byte {}, and intact up to tick {}",
                        kind == Flaw::Kind::Cut ? "cut short" : "damaged", position.offset, position.tick);
  return {kind, position.tick, position.offset, fmt::format("{}: {}", where, text::printable(cause))};
}

Reader::Reader(Source source) : chunks_(std::move(source)) {
  const auto refusal = [&](const std::exception& error) {
    return BadRecording(chunks_.source().name, fmt::format("damaged from byte {}, in its header: {}",
                                                           kFirstChunkOffset, text::printable(error.what())));
  };
  try {
    read_header();
  } catch (const BadChunk& error) {
    throw refusal(error);
  } catch (const sim::InvalidData& error) {
    throw refusal(error);
  }
  try {
    index_chunks();
  } catch (const CutChunk& error) {
    index_.flaw = make_flaw(Flaw::Kind::Cut, index_.last, error.what());
  } catch (const BadChunk& error) {
    index_.flaw = make_flaw(Flaw::Kind::Damaged, index_.last, error.what());
  }
}

void Reader::read_header() {
  const Chunk chunk = chunks_.read(kFirstChunkOffset);
  if (chunk.kind != ChunkKind::Header) throw BadChunk("the first chunk is no header");
  v1::RecordingHeader message;
  unpack(chunk, message);
  if (message.rules_version() < sim::kFirstRulesVersion || message.rules_version() > sim::kRulesVersion) {
    throw BadRecording(
        chunks_.source().name,
        fmt::format("it needs rules version {}, and Sortie {} has rules version {}; it was written by {}",
                    message.rules_version(), SORTIE_VERSION, sim::kRulesVersion,
                    text::quote(message.program())));
  }
  header_ = decode_header(message);
  if (chunk.tick != header_.start.world.tick)
    throw BadChunk("the header and its snapshot are of different ticks");
  index_.first = index_.last = {chunk.tick, chunk.end};
}

void Reader::index_chunks() {
  std::uint64_t unpacked = 0;
  // The result and the end are written as one, so a file that stops between them was cut.
  while (index_.last.offset < source().size || (index_.result && !index_.finished)) {
    if (index_.finished) throw BadChunk("there are bytes after the end");
    const Chunk chunk = chunks_.read(index_.last.offset);
    unpacked += unpacked_size(chunk);
    if (unpacked > kMaxContentBytes + kMaxShrinkage * chunk.end) {
      throw BadChunk(fmt::format("the chunks unpack to more than {} MiB and {} times their size",
                                 kMaxContentBytes >> 20, kMaxShrinkage));
    }
    note_chunk(chunk, index_);
  }
}

}  // namespace sortie::recording
