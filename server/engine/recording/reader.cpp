#include "recording/reader.h"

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
void note_chunk(const Chunk& chunk, ChunkIndex& survey) {
  const bool same_tick = chunk.tick == survey.last.tick;
  const bool playing = !survey.result;
  if (chunk.kind == ChunkKind::Snapshot && playing && same_tick) {
    survey.snapshots.push_back(survey.last);
  } else if (chunk.kind == ChunkKind::Result && playing && same_tick) {
    survey.result = survey.last;
  } else if (chunk.kind == ChunkKind::End && !playing && same_tick && chunk.payload.empty()) {
    survey.finished = true;
  } else if (chunk.kind != ChunkKind::Ticks || !playing || chunk.tick < survey.last.tick ||
             chunk.tick - survey.last.tick > kMaxRunTicks) {
    throw BadChunk("a chunk is of an unknown kind, or out of its place");
  }
  survey.last = {chunk.tick, chunk.end};
  ++survey.chunks;
}

}  // namespace

Flaw make_flaw(Flaw::Kind kind, Place place, std::string_view cause) {
  const std::string where =
      kind == Flaw::Kind::Mismatch
          ? fmt::format("first differs at tick {}", place.tick)
          : fmt::format("{} from byte {}, and intact up to tick {}",
                        kind == Flaw::Kind::Cut ? "cut short" : "damaged", place.offset, place.tick);
  return {kind, place.tick, place.offset, fmt::format("{}: {}", where, text::printable(cause))};
}

Reader::Reader(const std::filesystem::path& path) : file_(path) {
  const auto refusal = [&](const std::exception& error) {
    return FileError(disk::about_file(path, fmt::format("damaged from byte {}, in its header: {}",
                                                        kFirstChunkOffset, text::printable(error.what()))));
  };
  try {
    read_header();
  } catch (const BadChunk& error) {
    throw refusal(error);
  } catch (const sim::InvalidData& error) {
    throw refusal(error);
  }
  try {
    survey_chunks();
  } catch (const CutChunk& error) {
    survey_.flaw = make_flaw(Flaw::Kind::Cut, survey_.last, error.what());
  } catch (const BadChunk& error) {
    survey_.flaw = make_flaw(Flaw::Kind::Damaged, survey_.last, error.what());
  }
}

void Reader::read_header() {
  const Chunk chunk = file_.read(kFirstChunkOffset);
  if (chunk.kind != ChunkKind::Header) throw BadChunk("the first chunk is no header");
  v1::RecordingHeader message;
  unpack(chunk, message);
  if (message.rules_version() < sim::kFirstRulesVersion || message.rules_version() > sim::kRulesVersion) {
    throw FileError(disk::about_file(
        file_.path(),
        fmt::format("it needs rules version {}, and Sortie {} has rules version {}; it was written by {}",
                    message.rules_version(), SORTIE_VERSION, sim::kRulesVersion,
                    text::quote(message.program()))));
  }
  header_ = decode_header(message);
  if (chunk.tick != header_.start.world.tick)
    throw BadChunk("the header and its snapshot are of different ticks");
  survey_.first = survey_.last = {chunk.tick, chunk.end};
}

void Reader::survey_chunks() {
  std::uint64_t unpacked = 0;
  // The result and the end are written as one, so a file that stops between them was cut.
  while (survey_.last.offset < file_.size() || (survey_.result && !survey_.finished)) {
    if (survey_.finished) throw BadChunk("there are bytes after the end");
    const Chunk chunk = file_.read(survey_.last.offset);
    unpacked += unpacked_size(chunk);
    if (unpacked > kMaxContentBytes + kMaxShrinkage * chunk.end) {
      throw BadChunk(fmt::format("the chunks unpack to more than {} MiB and {} times their size",
                                 kMaxContentBytes >> 20, kMaxShrinkage));
    }
    note_chunk(chunk, survey_);
  }
}

}  // namespace sortie::recording
