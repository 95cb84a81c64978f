// Makes small recordings for tests, and forges them.
#pragma once

#include <functional>
#include <vector>

#include <gmock/gmock.h>

#include "recording/file.h"
#include "recording/format/chunk.h"
#include "sim/step.h"
#include "support/temporary_folder.h"

namespace sortie::recording {

// Two seats on a mission so small that its header is a few hundred bytes.
sim::World small_world(sim::Ruleset ruleset = sim::Ruleset::Fair);

// A match of seeded random keys, which remembers what went into each tick and what came of it.
struct RandomMatch {
  explicit RandomMatch(sim::World start = small_world());

  // With `flush_ticks`, ends a chunk whenever the tick is a multiple of it.
  void play(Writer& writer, int ticks, sim::Tick flush_ticks = 0);
  // Writes a whole file.
  void record(const std::filesystem::path& path, int ticks, sim::Tick flush_ticks = 0);

  sim::World world;
  std::vector<TickInputs> tick_inputs;
  std::vector<sim::Events> events;
  std::vector<std::uint64_t> hashes;  // One more than the others: the first is the start's.
};

// Plays to the end, and expects each tick to be the match's.
void expect_start_of(const RandomMatch& match, Playback& playback);

std::vector<Chunk> chunks_of(const std::filesystem::path& path);
// Replaces the file, with checksums that are right.
void write_chunks(const std::filesystem::path& path, const std::vector<Chunk>& chunks);
std::string payload_of(const google::protobuf::Message& message);

// Changes the message of the chunk of this kind and tick, as a forger would.
template <typename Message>
void forge(const std::filesystem::path& path, ChunkKind kind, sim::Tick tick,
           const std::function<void(Message&)>& change) {
  std::vector<Chunk> chunks = chunks_of(path);
  const auto chunk =
      std::ranges::find_if(chunks, [&](const Chunk& each) { return each.kind == kind && each.tick == tick; });
  ASSERT_NE(chunk, chunks.end());
  Message message;
  unpack(*chunk, message);
  change(message);
  chunk->payload = payload_of(message);
  write_chunks(path, chunks);
}

class RecordingTest : public testing::Test {
 protected:
  // The flaw that playing it through finds, or "sound".
  std::string verdict();

  support::TemporaryFolder folder;
  std::filesystem::path path = folder / "match.sortie";
  RandomMatch match;
};

}  // namespace sortie::recording
