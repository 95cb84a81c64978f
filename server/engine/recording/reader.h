// Opens a recording and surveys it without playing it: how far it is intact, and where its snapshots are.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "recording/format/chunk.h"
#include "recording/format/snapshot.h"

namespace sortie::recording {

// Where a chunk is, and how many ticks have been played by then.
struct Place {
  sim::Tick tick = 0;
  std::uint64_t offset = 0;
};

struct ChunkIndex {
  Place first;  // Just after the header.
  Place last;   // Just after the last sound chunk.
  std::vector<Place> snapshots;
  std::optional<Place> result;
  bool finished = false;
  std::optional<Flaw> flaw;
  std::uint64_t chunks = 1;
};

class Reader {
 public:
  // Throws FileError if the header is unsound, or is of another format or rules version.
  explicit Reader(const std::filesystem::path& path);

  [[nodiscard]] const Header& header() const { return header_; }
  [[nodiscard]] const ChunkIndex& survey() const { return survey_; }
  [[nodiscard]] const ChunkFile& file() const { return file_; }
  ChunkFile& file() { return file_; }

 private:
  void read_header();
  void survey_chunks();

  ChunkFile file_;
  Header header_;
  ChunkIndex survey_;
};

Flaw make_flaw(Flaw::Kind kind, Place place, std::string_view cause);

}  // namespace sortie::recording
