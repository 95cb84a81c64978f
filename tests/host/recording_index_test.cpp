#include "host/storage/recording_index.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "wire/framing.h"

namespace sortie::host {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

struct Flier {
  std::string name;
  std::string id;
  int score = 0;
  bool winner = false;
  bool bot = false;
};

struct Played {
  std::string name;
  std::int64_t started = 0;
  std::string mission = "dogfight";
  std::vector<Flier> players;
  bool is_private = false;
  std::string key = name;
};

class Index : public testing::Test {
 protected:
  void add(const Played& match) {
    v1::RecordingSummary summary;
    summary.set_name(match.name);
    summary.set_started(match.started);
    summary.set_mission(match.mission);
    for (const Flier& flier : match.players) {
      v1::PlayerScore& player = *summary.add_players();
      player.set_name(flier.name);
      player.set_id(flier.id);
      player.set_score(flier.score);
      player.set_winner(flier.winner);
      player.set_bot(flier.bot);
    }
    const StoredFile file{.name = match.name, .is_private = match.is_private};
    index.add(file);
    index.mark_read(file, summary, match.key);
  }

  // Leaves the request ready for the next page.
  std::vector<std::string> page(const Viewer& viewer = {}) {
    const v1::RecordingPage answer = index.search(request, viewer);
    request.set_page(answer.next());
    std::vector<std::string> names;
    for (const v1::RecordingSummary& row : answer.recordings()) names.push_back(row.name());
    return names;
  }

  std::vector<std::string> leaders() const {
    std::vector<std::string> rows;
    const v1::League league = index.leaderboard();
    for (const v1::League::Row& row : league.players())
      rows.push_back(fmt::format("{} {}/{} {}", row.name(), row.wins(), row.matches(), row.score()));
    return rows;
  }

  RecordingIndex index{""};
  v1::SearchRecordings request;
};

TEST_F(Index, PagesMissAndRepeatNothingWhileRecordingsComeAndGo) {
  for (const char* name : {"a", "b", "c", "d"}) add({name, 10});
  add({"old", 5});
  request.set_limit(2);
  EXPECT_THAT(page(), ElementsAre("d", "c"));
  add({"new", 20});
  index.remove("c");
  EXPECT_THAT(page(), ElementsAre("b", "a"));
  EXPECT_THAT(page(), ElementsAre("old"));
  EXPECT_EQ(request.page(), "");
}

TEST_F(Index, SearchesByPlayerMissionAndDateTogether) {
  add({"1", 100, "depot", {{"Åsa", "aaaa"}}});
  add({"2", 200, "depot", {{"Bob", "bbbb"}, {"aaaa", "cccc"}}});
  add({"3", 300, "armada", {{"Ace", "aaaa"}}});
  request.set_player("åSA");
  EXPECT_THAT(page(), ElementsAre("1"));
  request.set_player("aaaa");
  EXPECT_THAT(page(), ElementsAre("3", "1"));
  request.set_mission("Depot");
  EXPECT_THAT(page(), ElementsAre("1"));
  request.clear_player();
  EXPECT_THAT(page(), ElementsAre("2", "1"));
  request.set_since(200);
  EXPECT_THAT(page(), ElementsAre("2"));
  request.set_before(200);
  EXPECT_THAT(page(), IsEmpty());
}

TEST_F(Index, APrivateRecordingIsThereOnlyForItsPlayersAndAdmins) {
  add({.name = "secret", .players = {{"Ann", "aaaa", 50}, {"bbbb"}}, .is_private = true});
  EXPECT_THAT(page(), IsEmpty());
  EXPECT_THAT(page({.id = "bbbb"}), IsEmpty());
  EXPECT_THAT(page({.id = "aaaa"}), ElementsAre("secret"));
  EXPECT_THAT(page({.admin = true}), ElementsAre("secret"));
  request.set_player("Ann");
  EXPECT_THAT(page(), IsEmpty());
  EXPECT_TRUE(index.played_in("aaaa", "secret"));
  EXPECT_FALSE(index.played_in("bbbb", "secret"));
  EXPECT_THAT(leaders(), IsEmpty());
}

TEST_F(Index, TheLeaderboardFollowsIdsAndForgetsWhatIsDeleted) {
  add({"1", 1, "depot", {{"Ann", "aaaa", 10, true}, {"Bob", "", 90}, {"ace 2", "", 500, true, true}}});
  add({"2", 2, "depot", {{"Annie", "aaaa", -4}, {"Bob", "", 5}}});
  EXPECT_THAT(leaders(), ElementsAre("Annie 1/2 6", "Bob 0/2 95"));
  EXPECT_EQ(index.leaderboard().matches(), 2);
  index.remove("2");
  EXPECT_THAT(leaders(), ElementsAre("Ann 1/1 10", "Bob 0/1 90"));
  index.remove("1");
  EXPECT_THAT(leaders(), IsEmpty());
}

TEST_F(Index, TheLeaderboardCountsNoClipAndOneCopyOfAMatchWhileAnyIsLeft) {
  const Played copy{.name = "copy", .players = {{"Ann", "aaaa", 10, true}}, .key = "1"};
  add({.name = "1", .players = copy.players});
  add(copy);
  add({.name = "clip", .players = copy.players, .key = ""});
  EXPECT_THAT(page(), ElementsAre("copy", "clip", "1"));
  EXPECT_THAT(leaders(), ElementsAre("Ann 1/1 10"));
  index.remove("1");
  EXPECT_EQ(index.newest_unread(), StoredFile{.name = "copy"});
  add(copy);
  EXPECT_THAT(leaders(), ElementsAre("Ann 1/1 10"));
  EXPECT_EQ(index.leaderboard().matches(), 1);
}

TEST_F(Index, ASummaryOfAFileThatHasChangedSinceIsDropped) {
  index.add({.name = "a", .bytes = 2});
  index.mark_read({.name = "a", .bytes = 1}, v1::RecordingSummary());
  EXPECT_EQ(index.newest_unread(), (StoredFile{.name = "a", .bytes = 2}));
  EXPECT_THAT(page(), IsEmpty());
}

TEST_F(Index, RefusesAPageThatIsTooLongOrMadeUp) {
  request.set_page("12");
  EXPECT_THROW(page(), wire::ProtocolError);
  request.Clear();
  request.set_limit(RecordingIndex::kMaxPageRows + 1);
  EXPECT_THROW(page(), wire::ProtocolError);
}

}  // namespace
}  // namespace sortie::host
