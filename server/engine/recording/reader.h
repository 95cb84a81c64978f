// Opens a recording and indexes it without playing it: how far it is intact, and where its snapshots are.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "recording/format/chunk.h"
#include "recording/format/snapshot.h"

namespace sortie::recording {

// Where a chunk is, and how many ticks have been played by then.
struct Position {
  sim::Tick tick = 0;
  std::uint64_t offset = 0;
};

struct ChunkIndex {
  Position first;  // Just after the header.
  Position last;   // Just after the last sound chunk.
  std::vector<Position> snapshots;
  std::optional<Position> result;
  bool finished = false;
  std::optional<Flaw> flaw;
  std::uint64_t chunks = 1;
};

class Reader {
 public:
  // Throws BadRecording if the header is unsound, or is of another format or rules version.
  explicit Reader(Source source);

  [[nodiscard]] const Header& header() const { return header_; }
  [[nodiscard]] const ChunkIndex& index() const { return index_; }
  [[nodiscard]] const ChunkReader& chunks() const { return chunks_; }
  [[nodiscard]] const Source& source() const { return chunks_.source(); }

 private:
  void read_header();
  void index_chunks();

  ChunkReader chunks_;
  Header header_;
  ChunkIndex index_;
};

Flaw make_flaw(Flaw::Kind kind, Position position, std::string_view cause);

}  // namespace sortie::recording
