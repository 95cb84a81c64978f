#include <deque>
#include <future>

#include "recorded.h"
#include "recording/reader.h"
#include "recording/writer_thread.h"
#include "sim/world/hash.h"
#include "support/small_disk.h"

namespace sortie::recording {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

class Writing : public RecordingTest {
 protected:
  void leave_unfinished(int ticks, sim::Tick flush_ticks) {
    Writer writer(new_file(path), match.world, {.names = {"Ann", "Bob"}});
    match.play(writer, ticks, flush_ticks);
    writer.rename(1, "Cy");
  }

  void expect_no_resuming(const std::string& cause) {
    const std::string before = support::read_file(path);
    Playback playback = open_playback(path);
    EXPECT_THAT([&] { resume_file(path, playback); }, ThrowsMessage<FileError>(HasSubstr(cause)));
    EXPECT_EQ(support::read_file(path), before);
  }
};

TEST_F(Writing, NeverOverwritesAFile) {
  support::write_file(path, "mine");
  EXPECT_THAT([&] { match.record(path, 1); }, ThrowsMessage<FileError>(HasSubstr("already exists")));
  EXPECT_EQ(support::read_file(path), "mine");
}

TEST_F(Writing, BytesInMemoryAreThoseOfTheFileAndPlay) {
  match.record(path, kSnapshotTicks + 5, 100);
  const auto sink = std::make_shared<ByteSink>();
  RandomMatch twin;
  Writer writer(sink, twin.world, {.names = {"Ann", "Bob"}});
  twin.play(writer, kSnapshotTicks + 5, 100);
  writer.finish(twin.world);
  EXPECT_EQ(sink->bytes(), support::read_file(path));

  Playback playback(from_bytes(sink->bytes()));
  expect_start_of(match, playback);
  EXPECT_TRUE(playback.finished());
  EXPECT_THAT([] { Playback(from_bytes("", "upload")); },
              ThrowsMessage<BadRecording>("upload: the file is empty"));
}

TEST_F(Writing, AThreadReportsAFileThatCannotBeCreated) {
  std::vector<std::string> reports;
  Closed closed;
  {
    WriterThread writer_thread;
    WriterOptions options{&writer_thread, [&](const std::string& cause) { reports.push_back(cause); }};
    Writer(new_file(folder / "none" / "a", options), match.world, {}).finish(match.world);
    options.before_open = [] { throw FileError("no lock"); };
    Writer(new_file(path, options), match.world, {}).finish(match.world, "", [&](const Closed& outcome) {
      closed = outcome;
    });
  }
  EXPECT_THAT(reports, testing::UnorderedElementsAre(HasSubstr("none/a: cannot write"), "no lock"));
  EXPECT_EQ(closed.failure, "no lock");
  EXPECT_FALSE(std::filesystem::exists(path));
}

TEST_F(Writing, ReportsTheSha256OfTheFile) {
  Closed closed;
  Writer writer(new_file(path), match.world, {});
  match.play(writer, 20, 7);
  writer.finish(match.world, "", [&](const Closed& outcome) { closed = outcome; });
  EXPECT_EQ(closed.sha256, sha256_of(path));
  EXPECT_TRUE(is_finished(path));

  support::write_file(path, "abc");
  EXPECT_EQ(sha256_of(path), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

TEST_F(Writing, AFullDiskIsReportedOnceAndLeavesWhatFitted) {
  std::vector<std::string> reports;
  Closed closed;
  {
    const support::SmallDisk disk(1500);
    Writer writer(new_file(path, {.on_failure = [&](const std::string& cause) { reports.push_back(cause); }}),
                  match.world, {});
    match.play(writer, 500, 10);
    writer.finish(match.world, "", [&](const Closed& outcome) { closed = outcome; });
  }
  EXPECT_THAT(reports, testing::ElementsAre(HasSubstr("match.sortie: cannot write")));
  EXPECT_EQ(closed.failure, reports.at(0));
  EXPECT_EQ(closed.sha256, "");
  Playback playback = open_playback(path);
  EXPECT_GT(playback.last_tick(), 0U);
  expect_start_of(match, playback);
}

TEST_F(Writing, AFullDiskThrowsIfNobodyListens) {
  std::string thrown;
  try {
    const support::SmallDisk disk(1500);
    match.record(path, 500, 10);
  } catch (const FileError& error) {
    thrown = error.what();
  }
  EXPECT_THAT(thrown, HasSubstr("cannot write"));
}

TEST_F(Writing, OneThreadWritesManyMatches) {
  constexpr int kMatches = 30;
  std::vector<RandomMatch> matches(kMatches);
  std::vector<Closed> closed(kMatches);
  {
    WriterThread writer_thread;
    std::deque<Writer> writers;
    for (int index = 0; index < kMatches; ++index)
      writers.emplace_back(new_file(folder / std::to_string(index), {&writer_thread}), match.world, Lineup{});
    for (int round = 0; round < 10; ++round)
      for (int index = 0; index < kMatches; ++index) matches[index].play(writers[index], index, index % 4);
    for (int index = 0; index < kMatches; ++index) {
      writers[index].finish(matches[index].world, "",
                            [&, index](const Closed& outcome) { closed[index] = outcome; });
    }
  }
  for (int index = 0; index < kMatches; ++index) {
    Playback playback = open_playback(folder / std::to_string(index));
    expect_start_of(matches[index], playback);
    EXPECT_EQ(playback.last_tick(), 10U * index);
    EXPECT_EQ(closed[index].sha256, sha256_of(folder / std::to_string(index)));
  }
}

TEST_F(Writing, TheThreadWritesUnaskedWhileAMatchStandsStill) {
  static_assert(WriterThread::kFlushPeriod < std::chrono::seconds(1));
  WriterThread writer_thread;
  Writer writer(new_file(path, {.scheduler = &writer_thread}), match.world, {});
  // The first tick may go out with the header. Nothing but a regular pass can write the second.
  for (int ticks = 1; ticks <= 2; ++ticks) {
    match.play(writer, 1);
    while (!std::filesystem::exists(path) || std::filesystem::is_empty(path) ||
           open_playback(path).last_tick() < match.world.tick) {
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
  }
  EXPECT_FALSE(open_playback(path).finished());
}

// Holds up the thread that calls `block`, as a disk that has stopped answering would.
class Obstacle {
 public:
  void block() {
    reached_.set_value();
    cleared_.get_future().wait();
  }
  void wait_until_reached() { reached_.get_future().wait(); }
  void clear() { cleared_.set_value(); }

 private:
  std::promise<void> reached_;
  std::promise<void> cleared_;
};

TEST_F(Writing, NoCallWaitsForAThreadThatIsStuck) {
  Obstacle obstacle;
  {
    WriterThread writer_thread;
    {
      const support::SmallDisk disk(1);
      const Writer other(
          new_file(folder / "other", {.scheduler = &writer_thread,
                                      .on_failure = [&](const std::string&) { obstacle.block(); }}),
          match.world, {});
      obstacle.wait_until_reached();
    }
    Writer writer(new_file(path, {.scheduler = &writer_thread}), match.world, {});
    match.play(writer, kSnapshotTicks + 1, 100);
    writer.finish(match.world);
    EXPECT_FALSE(std::filesystem::exists(path));
    obstacle.clear();
  }
  EXPECT_EQ(verdict(), "sound");
}

TEST_F(Writing, AFileThatIsSlowToCloseHoldsUpNoOtherMatch) {
  Obstacle obstacle;
  {
    WriterThread writer_thread;
    Writer(new_file(folder / "other", {.scheduler = &writer_thread}), match.world, {})
        .finish(match.world, "", [&](const Closed&) { obstacle.block(); });
    obstacle.wait_until_reached();
    Writer writer(new_file(path, {.scheduler = &writer_thread}), match.world, {});
    match.play(writer, 5);
    writer.finish(match.world);
    while (!is_finished(path)) std::this_thread::sleep_for(std::chrono::milliseconds(20));
    obstacle.clear();
  }
  EXPECT_EQ(verdict(), "sound");
}

TEST_F(Writing, ResumesAfterACrashInMidChunk) {
  leave_unfinished(kSnapshotTicks + 25, 10);
  const std::string bytes = support::read_file(path);
  support::write_file(path, bytes.substr(0, bytes.size() - 3));

  Playback playback = open_playback(path);
  const auto writer = resume_file(path, playback);
  ASSERT_EQ(playback.world().tick, kSnapshotTicks + 20);
  EXPECT_EQ(sim::state_hash(playback.world()), match.hashes[kSnapshotTicks + 20]);
  RandomMatch rest(playback.world());
  rest.play(*writer, kSnapshotTicks);
  Closed closed;
  writer->finish(rest.world, "", [&](const Closed& outcome) { closed = outcome; });
  EXPECT_EQ(verdict(), "sound");
  EXPECT_EQ(open_playback(path).reader().index().snapshots.size(), 2U);
  EXPECT_EQ(closed.sha256, sha256_of(path));
}

TEST_F(Writing, ResumesWithTheLastNames) {
  leave_unfinished(5, 0);
  Playback playback = open_playback(path);
  EXPECT_THAT(resume_file(path, playback)->lineup().names, testing::ElementsAre("Ann", "Cy"));
}

TEST_F(Writing, ResumesAFileThatHasItsResultButNoEnd) {
  match.record(path, 5);
  std::vector<Chunk> chunks = chunks_of(path);
  chunks.pop_back();
  write_chunks(path, chunks);
  Playback playback = open_playback(path);
  resume_file(path, playback)->finish(match.world);
  EXPECT_EQ(verdict(), "sound");
  EXPECT_TRUE(is_finished(path));
}

TEST_F(Writing, DoesNotResumeAFinishedFile) {
  match.record(path, 5);
  expect_no_resuming("finished");
}

TEST_F(Writing, DoesNotResumeADamagedFileSinceThatWouldCutIt) {
  leave_unfinished(30, 10);
  std::string bytes = support::read_file(path);
  bytes[chunks_of(path).at(2).offset + 7] ^= 1;  // Its size now runs past the end, as a cut chunk's does.
  support::write_file(path, bytes);
  expect_no_resuming("damaged");
}

TEST_F(Writing, DoesNotResumeAFileThatIsBeingWritten) {
  const Writer live(new_file(path), match.world, {});
  Playback playback = open_playback(path);
  EXPECT_THROW(resume_file(path, playback), FileInUse);
}

}  // namespace
}  // namespace sortie::recording
