#include "host/storage/saved_match.h"

#include <optional>

#include <gmock/gmock.h>

#include "disk/whole_file.h"
#include "host/storage/match_saver.h"
#include "support/temporary_folder.h"

namespace sortie::host {
namespace {

class Saving : public testing::Test {
 protected:
  void save(MatchSaver::Changes changes) {
    EXPECT_TRUE(saver.add(std::move(changes)));
    saver.write();
  }

  std::string load() {
    const SavedMatch saved = load_match(local, path);
    return saved.name + saved.settings + saved.state;
  }

  support::TemporaryFolder folder;
  disk::Disk& local = disk::local_disk();
  std::vector<std::string> logged;
  const ServerOptions options{.log = [this](const LogEntry& entry) { logged.push_back(entry.message); }};
  const std::filesystem::path path = folder / "match";
  MatchSaver saver{options, {.folder = path, .name = " a b "}};
};

TEST_F(Saving, ChangesThatWaitForTheDiskAreWrittenOnce) {
  for (int change = 0; change < 100; ++change)
    EXPECT_EQ(saver.add({.settings = "s" + std::to_string(change), .state = "\n\n"}), change == 0);
  EXPECT_FALSE(saver.add({.state = "\nlast\n"}));
  saver.write();
  EXPECT_EQ(load(), " a b s99\nlast\n");
}

TEST_F(Saving, ASaveThatStopsHalfWayLeavesTheLastWholeAndTheNextMakesUpForIt) {
  save({.settings = "two seats", .state = "ab"});
  std::filesystem::create_directories(path / "state.new/in the way");
  for (const char* state : {"abc", "acb"}) save({.settings = "three seats", .state = state});
  EXPECT_EQ(load(), " a b two seatsab");
  EXPECT_THAT(logged, testing::ElementsAre(testing::StartsWith("is not saved")));

  std::filesystem::remove_all(path / "state.new");
  save({});
  EXPECT_EQ(load(), " a b three seatsacb");
  EXPECT_EQ(local.list(path).size(), 2);
}

TEST_F(Saving, ServersThatShareAFolderTakeOnlyTheMatchesOfThoseThatHaveGone) {
  const auto save_one = [&](const SavedMatchFolder& server) {
    const SavedMatch saved{.folder = server.new_path(std::chrono::system_clock::now(), "id"),
                           .settings = "s"};
    save_match(local, saved, /*with_settings=*/true);
    return saved.folder;
  };
  std::optional<SavedMatchFolder> first(std::in_place, local, folder / "");
  const std::filesystem::path older = save_one(*first);
  std::optional<SavedMatchFolder> second(std::in_place, local, folder / "");
  EXPECT_THAT(second->found(), testing::IsEmpty());
  const std::filesystem::path newer = save_one(*second);
  second.reset();
  EXPECT_THAT(SavedMatchFolder(local, folder / "").found(), testing::ElementsAre(newer));
  first.reset();
  EXPECT_THAT(SavedMatchFolder(local, folder / "").found(), testing::ElementsAre(newer, older));
}

}  // namespace
}  // namespace sortie::host
