// Files that were cut, corrupted or forged give what is intact, say where that ends, and never another match.
#include <fmt/format.h>

#include "codec/state.h"
#include "recorded.h"
#include "recording/format/run.h"
#include "recording/format/snapshot.h"
#include "sim/world/hash.h"
#include "sortie/v1/recording.pb.h"

namespace sortie::recording {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

class Damage : public RecordingTest {
 protected:
  void expect_refusal(const testing::Matcher<std::string>& cause) {
    EXPECT_THAT([&] { open_playback(path); },
                testing::ThrowsMessage<FileError>(AllOf(StartsWith(path), cause)));
  }

  // The file is the recorded one up to `byte`, and no further.
  void expect_intact_before(std::size_t byte, const std::vector<Chunk>& chunks, Flaw::Kind kind) {
    SCOPED_TRACE(fmt::format("byte {}", byte));
    const auto chunk = std::ranges::upper_bound(chunks, byte, {}, &Chunk::end);
    if (chunk == chunks.begin()) return expect_refusal(testing::_);
    Playback playback = open_playback(path);
    EXPECT_FALSE(playback.finished());
    EXPECT_EQ(playback.last_tick(), std::prev(chunk)->tick);
    expect_start_of(match, playback);
    const bool merely_unfinished =
        kind == Flaw::Kind::Cut && byte == chunk->offset && chunk->kind != ChunkKind::End;
    ASSERT_EQ(playback.flaw().has_value(), !merely_unfinished);
    if (merely_unfinished) return;
    EXPECT_EQ(playback.flaw()->kind, kind);
    EXPECT_EQ(playback.flaw()->offset, chunk->offset);
  }

  void forge_run(sim::Tick end, const std::function<void(recording::Run&)>& change) {
    const std::vector<Chunk> chunks = chunks_of(path);
    const auto chunk = std::ranges::find(chunks, end, &Chunk::tick);
    recording::Run run = decode_run(*chunk, std::prev(chunk)->tick, 2);
    change(run);
    forge<v1::RecordedTicks>(path, ChunkKind::Ticks, end,
                             [&](v1::RecordedTicks& message) { encode(run, message); });
  }
};

TEST_F(Damage, ACutAtAnyByteKeepsTheChunksBeforeIt) {
  match.record(path, 9, 3);
  const std::string whole = support::read_file(path);
  const std::vector<Chunk> chunks = chunks_of(path);
  for (std::size_t size = 0; size < whole.size(); ++size) {
    support::write_file(path, whole.substr(0, size));
    expect_intact_before(size, chunks, Flaw::Kind::Cut);
    EXPECT_FALSE(is_finished(path));
  }
}

TEST_F(Damage, AnyFlippedBitKeepsTheChunksBeforeIt) {
  match.record(path, 6, 3);
  const std::string whole = support::read_file(path);
  const std::vector<Chunk> chunks = chunks_of(path);
  for (std::size_t bit = 0; bit < 8 * whole.size(); ++bit) {
    std::string bytes = whole;
    bytes[bit / 8] ^= static_cast<char>(1 << bit % 8);
    support::write_file(path, bytes);
    expect_intact_before(bit / 8, chunks, Flaw::Kind::Damaged);
  }
}

TEST_F(Damage, AChunkCannotBeDroppedOrAdded) {
  match.record(path, 9, 3);
  const std::string whole = support::read_file(path);
  const Chunk second_run = chunks_of(path).at(2);
  support::write_file(path, whole.substr(0, second_run.offset) + whole.substr(second_run.end));
  EXPECT_THAT(verdict(),
              StartsWith(fmt::format("damaged from byte {}, and intact up to tick 3", second_run.offset)));
  support::write_file(path, whole + "x");
  EXPECT_THAT(verdict(), HasSubstr("bytes after the end"));
}

TEST_F(Damage, WhatIsNoRecordingIsRefusedByName) {
  expect_refusal(HasSubstr("No such file"));
  support::write_file(path, "");
  expect_refusal(HasSubstr("empty"));
  support::write_file(path, R"({"version": 1, "name": "a mission"})");
  expect_refusal(HasSubstr("not a Sortie recording"));
  path = folder.path();
  expect_refusal(HasSubstr("directory"));
}

TEST_F(Damage, ANewerFormatIsRefusedWithItsVersionAndOurs) {
  match.record(path, 1);
  std::string bytes = support::read_file(path);
  bytes[kSignature.size()] = 7;
  support::write_file(path, bytes);
  expect_refusal(
      AllOf(HasSubstr("in format version 7"), HasSubstr("reads format version 1"), HasSubstr("newer")));
}

TEST_F(Damage, OtherRulesAreRefusedWithTheirVersionOursAndTheProgramThatHasThem) {
  match.record(path, 1);
  forge<v1::RecordingHeader>(path, ChunkKind::Header, 0, [](auto& header) {
    header.set_rules_version(9);
    header.set_program("Sortie 3.1");
    header.clear_setup();  // Nothing else of such a file need make sense to us.
  });
  expect_refusal(
      AllOf(HasSubstr("needs rules version 9"), HasSubstr("has rules version 2"), HasSubstr("Sortie 3.1")));
}

TEST_F(Damage, ASetupOfOtherRulesThanItsHeaderSaysIsRefused) {
  match.record(path, 1);
  forge<v1::RecordingHeader>(path, ChunkKind::Header, 0,
                             [](auto& header) { header.mutable_setup()->set_rules_version(9); });
  expect_refusal(HasSubstr("needs rules version 9"));
}

TEST_F(Damage, DecompressionIsBounded) {
  using namespace std::string_literals;
  match.record(path, 3);
  std::vector<Chunk> chunks = chunks_of(path);
  const std::string magic = "\x28\xb5\x2f\xfd";
  const std::string many_zeros = "\x03\x00\x10\x00"s;  // A last block that repeats one byte 131,072 times.
  const std::string four_gigabytes = "\xa0\xff\xff\xff\xff";
  for (const std::string& stated_size :
       {four_gigabytes, "\x00\x58"s /* none */, "\x20\x05"s /* five bytes */}) {
    chunks[1].payload = magic;
    chunks[1].payload.append(stated_size).append(many_zeros);
    write_chunks(path, chunks);
    EXPECT_THAT(verdict(), AllOf(HasSubstr("intact up to tick 0"), HasSubstr("stated size")));
  }
}

TEST_F(Damage, ASmallFileThatUnpacksToAGreatDealIsCaughtWhenItIsOpened) {
  match.record(path, 5);
  v1::RecordedTicks padding;
  padding.add_chat()->set_tick(5);
  padding.mutable_chat(0)->set_text(std::string(kMaxContentBytes / 4, 'a'));
  const Chunk padded{.kind = ChunkKind::Ticks, .tick = 5, .payload = payload_of(padding)};
  std::vector<Chunk> chunks = chunks_of(path);
  chunks.insert(chunks.begin() + 2, 4, padded);
  write_chunks(path, chunks);
  EXPECT_FALSE(open_playback(path).flaw());

  chunks.insert(chunks.begin() + 2, padded);
  write_chunks(path, chunks);
  EXPECT_THAT(open_playback(path).flaw().value().message,
              AllOf(HasSubstr("intact up to tick 5"), HasSubstr("32 MiB and 256 times their size")));
}

TEST_F(Damage, AnAlteredInputFailsOnItsTick) {
  match.record(path, 30, 10);
  forge_run(20, [](recording::Run& run) { run.inputs[2 * 4] ^= sim::input::kFlip; });
  EXPECT_THAT(verdict(), StartsWith("first differs at tick 14:"));

  Playback playback = open_playback(path);
  expect_start_of(match, playback);
  playback.seek(0);
  playback.seek(25);
  EXPECT_EQ(playback.world().tick, 14U);
}

TEST_F(Damage, AnAlterationFailsEvenIfItHasNoEffectOnPlay) {
  constexpr sim::Input kUnusedBit = 128;
  static_assert((sim::input::kPlayerBits & kUnusedBit) == 0);
  match.record(path, 10);
  const std::string whole = support::read_file(path);
  const std::vector<std::function<void(recording::Run&)>> alterations{
      [](recording::Run& run) { run.inputs[2 * 4] ^= kUnusedBit; },
      [](recording::Run& run) { run.late[4].bits ^= 1; },
      [](recording::Run& run) { run.autopilot[4].bits ^= 2; },
      [](recording::Run& run) { run.schedule = {{.tick = 4, .occurrence = 99, .permutation = {1, 0}}}; }};
  for (const auto& alteration : alterations) {
    support::write_file(path, whole);
    forge_run(10, alteration);
    EXPECT_THAT(verdict(), StartsWith("first differs at tick 4:"));
  }
}

TEST_F(Damage, TheWholeSealIsCheckedAtTheEndOfARun) {
  match.record(path, 10);
  forge_run(10, [](recording::Run& run) { run.seal ^= std::uint64_t{1} << 63; });
  EXPECT_THAT(verdict(), StartsWith("first differs at tick 9:"));
}

TEST_F(Damage, AClaimedScoreFails) {
  match.record(path, 10);
  forge<v1::RecordedResult>(path, ChunkKind::Result, 10, [](auto& result) {
    result.mutable_scoreboard()->mutable_standings(1)->set_score(9000);
  });
  EXPECT_THAT(verdict(),
              AllOf(StartsWith("first differs at tick 10:"), HasSubstr("standings[1].score: 9000 -> ")));
}

TEST_F(Damage, AForgedSnapshotFailsThoughItsHashIsRight) {
  match.record(path, kSnapshotTicks + 5);
  forge<v1::RecordedSnapshot>(path, ChunkKind::Snapshot, kSnapshotTicks, [&](auto& snapshot) {
    snapshot.mutable_state()->mutable_seats(0)->set_score(9000);
    snapshot.set_hash(sim::state_hash(codec::decode_world(match.world.stage, snapshot.state())));
  });
  EXPECT_THAT(verdict(),
              AllOf(StartsWith("first differs at tick 1200:"), HasSubstr("seat 0: score is 9000")));

  Playback playback = open_playback(path);
  playback.seek(kSnapshotTicks + 3);
  EXPECT_TRUE(playback.flaw());
  EXPECT_EQ(sim::state_hash(playback.world()), match.hashes[kSnapshotTicks]);
}

TEST_F(Damage, AnAlteredSetupFails) {
  match.record(path, 10);
  forge<v1::RecordingHeader>(path, ChunkKind::Header, 0,
                             [](auto& header) { header.mutable_setup()->set_seed(2); });
  expect_refusal(HasSubstr("hash"));
}

TEST_F(Damage, ARunThatMakesNoSenseIsDamage) {
  match.record(path, 10, 5);
  const std::string whole = support::read_file(path);
  const std::vector<std::function<void(v1::RecordedTicks&)>> absurdities{
      [](auto& run) { run.add_input_changes(0); },
      [](auto& run) { run.set_input_changes(0, ~0U); },
      [](auto& run) { run.set_input_changes(1, 1 << 16); },
      [](auto& run) { run.mutable_checks()->pop_back(); },
      [](auto& run) { run.mutable_late()->Resize(6, 0); },
      [](auto& run) { run.set_autopilot(0, 4); },
      [](auto& run) { run.add_names()->set_seat(2); },
      [](auto& run) { run.add_chat()->set_tick(11); },
      [](auto& run) { run.add_schedule()->set_point(static_cast<v1::Reordering::Point>(9)); }};
  for (const auto& absurdity : absurdities) {
    support::write_file(path, whole);
    forge(path, ChunkKind::Ticks, 10, absurdity);
    EXPECT_THAT(verdict(), AllOf(StartsWith("damaged"), HasSubstr("intact up to tick 5")));
  }
}

}  // namespace
}  // namespace sortie::recording
