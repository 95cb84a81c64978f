// One fault of the disk at a time: who is told, and what is kept.
#include <gmock/gmock.h>

#include "recording/output_file.h"
#include "stepped_server.h"

namespace sortie::host {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

class DiskFault : public testing::Test {
 protected:
  DiskFault() {
    server->order(*hosted, v1::Order::START);
    play(3);
  }

  void play(int ticks, bool disk_answers = true) {
    for (; ticks > 0; --ticks) {
      server->play(std::chrono::milliseconds(100));
      server->check();
      if (disk_answers) server->work();
    }
    server->play({});
  }

  void expect_reported() {
    EXPECT_THAT(machine.log, Contains(testing::Field(&LogEntry::level, LogEntry::Level::Error)));
    EXPECT_GT(server->metrics().storage_failures, 0);
    EXPECT_THAT(server->metrics().unready_reason(), HasSubstr("cannot write"));
    EXPECT_THAT(hosted->player->notices, Contains(HasSubstr("recording of this match has stopped")));
  }

  // The first tick of the one recording that was announced.
  sim::Tick finish_round() {
    play(kRoundTicks);
    server->settle();
    EXPECT_EQ(server->metrics().unready_reason(), "");
    EXPECT_EQ(machine.announced.size(), 1);
    const FakeDisk::Node* const file =
        machine.disk.find(std::string(kFolder) + '/' +
                          std::vector(machine.announced.begin(), machine.announced.end()).at(0).first);
    recording::Playback playback(recording::from_bytes(file->bytes));
    playback.seek_to_end();
    EXPECT_TRUE(playback.finished() && !playback.flaw());
    EXPECT_EQ(playback.last_tick(), kRoundTicks);
    return playback.first_tick();
  }

  FakeDisk::Node& file_in_play() const {
    for (const auto& [path, node] : machine.disk.names())
      if (path.ends_with(".sortie")) return *node;
    throw std::logic_error("there is no recording");
  }

  Machine machine{1};
  std::optional<SteppedServer> server{std::in_place, machine};
  SteppedServer::Hosted* hosted = &server->create("private");
};

TEST_F(DiskFault, AReadOnlyDiskIsReportedAndTheRecordingCatchesUp) {
  machine.disk.faults.read_only = true;
  play(3);
  expect_reported();
  EXPECT_EQ(server->metrics().recordings_failed, 1);
  machine.disk.faults = {};
  play(1);
  EXPECT_EQ(hosted->player->notices.back(), "This match is being recorded again.");
  EXPECT_EQ(finish_round(), 0);
}

TEST_F(DiskFault, ARoundThatEndsOnAFailingDiskNamesNoFileUntilThereIsOne) {
  machine.disk.faults.read_only = true;
  play(kRoundTicks);
  ASSERT_EQ(hosted->player->results.size(), 1);
  EXPECT_THAT(machine.announced, IsEmpty());
  EXPECT_THAT(hosted->player->notices.back(), HasSubstr("not stored yet"));
  machine.disk.faults = {};
  EXPECT_EQ(finish_round(), 0);
}

TEST_F(DiskFault, AFullDiskIsLeftWithNoEmptyRecordingAndShowsWithNoMatch) {
  server->order(*hosted, v1::Order::END);
  server->settle();
  machine.disk.faults.full = true;
  server->settle();
  EXPECT_THAT(server->metrics().unready_reason(), HasSubstr("cannot write"));

  hosted = &server->create("open");
  server->order(*hosted, v1::Order::START);
  play(3);
  expect_reported();
  for (const auto& [path, node] : machine.disk.names())
    EXPECT_TRUE(node->is_folder || !node->bytes.empty() || path.ends_with("/lock")) << path;
}

TEST_F(DiskFault, AFolderThatIsTakenAwayIsMadeAgainWithAllThatARestartNeeds) {
  server->create("lobby");
  play(1);
  machine.disk.move_away(kFolder);
  server->settle();
  EXPECT_EQ(server->metrics().recordings_failed, 1);
  EXPECT_THAT(hosted->player->notices, Contains(HasSubstr("recording of this match has stopped")));
  server.emplace(machine);
  EXPECT_THAT(server->matches, testing::ElementsAre(testing::Key("lobby"), testing::Key("private")));
  EXPECT_EQ(finish_round(), 0);
}

TEST_F(DiskFault, ASavedMatchWhoseNameIsTakenWaitsForAStartWhenItIsFree) {
  for (int twice = 0; twice < 2; ++twice) {
    server->create("twin");
    play(1);
  }
  server.emplace(machine);
  EXPECT_THAT(machine.log, Contains(testing::Field(&LogEntry::message, HasSubstr("has its name"))));
  server->matches.at("twin").store->forget();
  server->work();
  server.emplace(machine);
  EXPECT_THAT(server->matches, Contains(testing::Key("twin")));
  server->matches.at("twin").store->forget();
  server->work();
  server.emplace(machine);
  EXPECT_THAT(server->matches, testing::ElementsAre(testing::Key("private")));
}

TEST_F(DiskFault, AFileThatIsMovedAwayAndBackGoesOn) {
  const std::string path = std::string(kFolder) + "/file";
  recording::OutputFile file(machine.disk, path, {});
  file.add("one ");
  file.write();
  machine.disk.rename(path, path + ".away");
  file.add("two");
  EXPECT_THROW(file.write(), disk::FileError);
  machine.disk.rename(path + ".away", path);
  file.commit();
  EXPECT_EQ(machine.disk.find(path)->bytes, "one two");
}

TEST_F(DiskFault, AFileThatIsEmptiedIsLostAndTheRoundGoesOnInAnother) {
  file_in_play().bytes.clear();
  play(1);
  expect_reported();
  EXPECT_EQ(server->metrics().recordings_lost, 1);
  EXPECT_GT(finish_round(), 3);
}

TEST_F(DiskFault, AStalledDiskIsReportedAndHoldsUpNoTick) {
  play(2, /*disk_answers=*/false);
  machine.now += Storage::kStallTime;
  play(1, /*disk_answers=*/false);
  expect_reported();
  EXPECT_GE(hosted->match->world().tick, 6);
  EXPECT_EQ(finish_round(), 0);
}

TEST_F(DiskFault, AStalledDiskCostsNoMoreMemoryThanTheBacklogMayHold) {
  constexpr std::size_t kLimit = 20'000;
  server->backlog()->limit = kLimit;
  for (int index = 0; index < 50; ++index)
    server->order(server->create(std::to_string(index)), v1::Order::START);
  EXPECT_LT(server->backlog()->bytes, 2 * kLimit);
  server->work();
  EXPECT_THAT(server->metrics().recordings_lost.load(), testing::AllOf(testing::Gt(0), testing::Lt(50)));
}

TEST_F(DiskFault, ZerosThatALossOfPowerLeavesAreCutOff) {
  server.reset();
  std::string& bytes = file_in_play().bytes;
  bytes.replace(bytes.size() - 9, 9, 100, '\0');
  server.emplace(machine);
  EXPECT_THAT(server->resumed, testing::ElementsAre(testing::Pair(testing::_, 2)));
  EXPECT_EQ(finish_round(), 0);
}

TEST_F(DiskFault, ASweepLooksOnlyAtWhatHasChanged) {
  for (int index = 0; index < 50; ++index)
    server->order(server->create(std::to_string(index)), v1::Order::START);
  play(kRoundTicks + 2);
  server->library().refresh(/*thorough=*/true);
  ASSERT_EQ(server->library().list(/*with_private=*/true).recordings_size(), 51);
  machine.disk.calls_until_crash = 0;
  EXPECT_NO_THROW(server->library().refresh(/*thorough=*/false));
}

}  // namespace
}  // namespace sortie::host
