#include <random>

#include "recorded.h"
#include "recording/reader.h"
#include "sim/world/hash.h"

namespace sortie::recording {
namespace {

using Playing = RecordingTest;

TEST_F(Playing, GivesEveryTickAsItWasPlayed) {
  match.record(path, 2500, 170);
  Playback playback = open_playback(path);
  expect_start_of(match, playback);
  EXPECT_EQ(playback.last_tick(), 2500U);
  EXPECT_TRUE(playback.finished());
  EXPECT_FALSE(playback.flaw());
  EXPECT_GT(playback.world().seats[0].deaths, 0);
}

TEST_F(Playing, AMatchOfNoTicksIsSound) {
  match.record(path, 0);
  EXPECT_EQ(verdict(), "sound");
}

TEST_F(Playing, KeepsTheLabelNamesAndChat) {
  const Label label{"cup", "f00d", 12.5, 1'700'000'000, {{"pacing", "realtime"}}};
  Writer writer(new_file(path), match.world, {.names = {"Ann"}}, label);
  writer.chat(sim::kNone, "Cy", "good luck");
  match.play(writer, 2, 2);
  writer.rename(1,
                "B\xf6"
                "b");  // Latin-1, which protobuf would refuse to read.
  match.play(writer, 1);
  writer.chat(0, "Ann", "gg");
  writer.rename(0, "Annie");
  writer.finish(match.world);

  Playback playback = open_playback(path);
  EXPECT_EQ(playback.label(), label);
  playback.step();
  EXPECT_THAT(playback.chat(), testing::ElementsAre(Chat{0, sim::kNone, "Cy", "good luck"}));
  playback.step();
  EXPECT_THAT(playback.chat(), testing::IsEmpty());
  EXPECT_THAT(playback.lineup().names, testing::ElementsAre("Ann", ""));
  playback.step();
  EXPECT_THAT(playback.lineup().names, testing::ElementsAre("Ann", "Böb"));
  EXPECT_FALSE(playback.step());
  EXPECT_THAT(playback.chat(), testing::ElementsAre(Chat{3, 0, "Ann", "gg"}));
  EXPECT_EQ(playback.lineup(), writer.lineup());
  EXPECT_FALSE(playback.flaw());
}

TEST_F(Playing, GoesOnPastADeparture) {
  std::vector inputs(40, std::vector<sim::Input>{sim::input::kThrottleUp, 0});
  inputs[0] = {sim::input::kJoin, sim::input::kJoin};
  inputs[10][1] = sim::input::kLeave;
  record(new_file(path), match.world, inputs);
  Playback playback = open_playback(path);
  playback.seek(11);
  EXPECT_THAT(std::vector(playback.events().begin(), playback.events().end()),
              testing::Contains(testing::Field(&sim::Event::type, sim::EventType::Leave)));
  EXPECT_EQ(playback.last_tick(), 40U);
  EXPECT_EQ(verdict(), "sound");
}

TEST_F(Playing, StartsFromASceneAndFollowsItsSchedule) {
  sim::World scene = small_world(sim::Ruleset::Classic);
  scene.seats[1].score = 70;
  const sim::Schedule schedule{{.tick = 1, .point = sim::ChoicePoint::Moves, .permutation = {1, 0}}};
  record(new_file(path), scene, std::vector(3, std::vector<sim::Input>{sim::input::kThrottleUp}), schedule);

  Playback playback = open_playback(path);
  EXPECT_FALSE(playback.reader().header().from_setup);
  EXPECT_EQ(playback.world().state(), scene.state());
  for (const sim::Schedule& expected : {sim::Schedule{}, schedule, sim::Schedule{}}) {
    ASSERT_TRUE(playback.step());
    EXPECT_EQ(playback.tick_inputs().schedule, expected);
  }
}

TEST_F(Playing, SeekingAnywhereGivesWhatStraightPlayingDoes) {
  constexpr sim::Tick kTicks = 3 * kSnapshotTicks + 7;
  match.record(path, kTicks, 333);
  std::vector<Lineup> lineups;
  Playback playback = open_playback(path);
  do {
    lineups.push_back(playback.lineup());
  } while (playback.step());

  std::vector<sim::Tick> ticks{
      kTicks, 1, kSnapshotTicks + 1, kSnapshotTicks, kSnapshotTicks - 1, 2 * kSnapshotTicks};
  for (sim::Tick back = 0; back < 120; ++back) ticks.push_back(2 * kSnapshotTicks + 60 - back);
  std::mt19937 rng(1);
  for (int count = 0; count < 40; ++count) ticks.push_back(1 + rng() % kTicks);
  for (const sim::Tick tick : ticks) {
    playback.seek(tick);
    ASSERT_EQ(sim::state_hash(playback.world()), match.hashes[tick]) << tick;
    ASSERT_EQ(playback.events(), match.events[tick - 1]) << tick;
    ASSERT_EQ(playback.tick_inputs(), match.tick_inputs[tick - 1]) << tick;
    ASSERT_EQ(playback.lineup(), lineups[tick]) << tick;
  }
  playback.seek(kTicks + 1000);
  EXPECT_EQ(playback.world().tick, kTicks);
  playback.seek(0);
  EXPECT_EQ(playback.events().size(), 0);
  expect_start_of(match, playback);
}

// Shown without a clock: the ticks before that snapshot could not be played at all.
TEST_F(Playing, ASeekReadsNothingBeforeTheLastSnapshot) {
  match.record(path, 2 * kSnapshotTicks + 10);
  std::vector<Chunk> chunks = chunks_of(path);
  for (Chunk& chunk : chunks)
    if (chunk.kind == ChunkKind::Ticks && chunk.tick <= 2 * kSnapshotTicks) chunk.payload = "not zstd";
  write_chunks(path, chunks);
  Playback playback = open_playback(path);
  playback.seek(2 * kSnapshotTicks + 5);
  EXPECT_EQ(sim::state_hash(playback.world()), match.hashes[2 * kSnapshotTicks + 5]);
  EXPECT_THAT(verdict(), testing::HasSubstr("intact up to tick 0"));
}

}  // namespace
}  // namespace sortie::recording
