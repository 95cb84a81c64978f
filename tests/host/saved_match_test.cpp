#include "host/storage/saved_match.h"

#include <future>
#include <optional>

#include <gmock/gmock.h>

#include "disk/whole_file.h"
#include "host/storage/match_saver.h"
#include "support/temporary_folder.h"

namespace sortie::host {
namespace {

class Saving : public testing::Test {
 protected:
  support::TemporaryFolder folder;
  std::vector<std::string> logged;
  Log log = [this](const LogEntry& entry) { logged.push_back(entry.message); };
  DiskThread disk_thread{log};
  const std::filesystem::path path = folder / "match";
  const std::shared_ptr<MatchSaver> saver =
      std::make_shared<MatchSaver>(disk_thread, SavedMatch{.folder = path, .name = " a b "}, "", log);
};

TEST_F(Saving, ChangesThatWaitForTheDiskAreWrittenOnce) {
  std::promise<void> released;
  disk_thread.post([&] { released.get_future().wait(); });
  for (int change = 0; change < 100; ++change)
    saver->save({.settings = "s" + std::to_string(change), .state = "\n\n"});
  saver->save({.state = "\nlast\n"});
  released.set_value();
  disk_thread.drain();
  const SavedMatch saved = load_match(path);
  EXPECT_EQ(saved.settings_serial, 1);
  EXPECT_EQ(saved.name + saved.settings + saved.state, " a b s99\nlast\n");
}

TEST_F(Saving, ASaveThatStopsHalfWayLeavesTheLastWholeAndTheNextMakesUpForIt) {
  saver->save({.settings = "two seats", .state = "ab"});
  disk_thread.drain();
  std::filesystem::create_directories(path / "state.new/in the way");
  for (const char* state : {"abc", "acb"}) {
    saver->save({.settings = "three seats", .state = state});
    disk_thread.drain();
  }
  EXPECT_EQ(load_match(path).settings + load_match(path).state, "two seatsab");
  EXPECT_THAT(logged, testing::ElementsAre(testing::StartsWith("may not be resumable")));

  std::filesystem::remove_all(path / "state.new");
  saver->save({.state = "cba"});
  disk_thread.drain();
  EXPECT_EQ(load_match(path).settings + load_match(path).state, "three seatscba");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(path), {}), 2);
}

TEST_F(Saving, ServersThatShareAFolderTakeOnlyTheMatchesOfThoseThatHaveGone) {
  const auto save_one = [](const SavedMatchFolder& server) {
    const SavedMatch saved{.folder = server.new_path("id"), .settings = "s"};
    save_match(saved);
    return saved.folder;
  };
  std::optional<SavedMatchFolder> first(folder / "");
  const std::filesystem::path older = save_one(*first);
  std::optional<SavedMatchFolder> second(folder / "");
  EXPECT_THAT(second->found(), testing::IsEmpty());
  const std::filesystem::path newer = save_one(*second);
  second.reset();
  EXPECT_THAT(SavedMatchFolder(folder / "").found(), testing::ElementsAre(newer));
  first.reset();
  EXPECT_THAT(SavedMatchFolder(folder / "").found(), testing::ElementsAre(newer, older));
}

}  // namespace
}  // namespace sortie::host
