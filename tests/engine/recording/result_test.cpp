// Points belong to whoever was flying, and only those who are still there can win.
#include "recording/result.h"

#include <random>
#include <utility>

#include <fmt/format.h>

#include "recorded.h"
#include "recording/analysis/copy.h"
#include "recording/format/snapshot.h"
#include "recording/reader.h"
#include "sim/world/hash.h"
#include "sortie/v1/recording.pb.h"
#include "support/test_world.h"

namespace sortie::recording {
namespace {

using testing::ElementsAre;

// Seals joins and leaves as a server does. Points are put straight into the world.
class Seats {
 public:
  explicit Seats(sim::World start) : world(std::move(start)), ledger(world, Lineup{}) {
    lineup.names = lineup.ids = std::vector<std::string>(world.seats.size());
    lineup.late_ticks.resize(world.seats.size());
    inputs.inputs.resize(world.seats.size());
  }
  Seats(int seats, const sim::Game& game) : Seats(world_for(seats, game)) {}

  void sit(int seat, const std::string& name, const std::string& id = "", bool bot = false) {
    leave(seat);
    lineup.names[seat] = name;
    lineup.ids[seat] = id;
    occupied_ |= sim::SeatSet::of(seat);
    if (!bot) people_ |= sim::SeatSet::of(seat);
  }
  void leave(int seat) {
    const sim::SeatSet own = sim::SeatSet::of(seat);
    changed_ |= own;
    occupied_ = occupied_ - own;
    people_ = people_ - own;
    lineup.away = lineup.away - own;
  }
  void drop(int seat) {
    leave(seat);
    lineup.away |= sim::SeatSet::of(seat);
  }

  void play(int ticks = 1, sim::Input keys = 0) {
    for (int count = 0; count < ticks; ++count) {
      for (int seat = 0; seat < world.stage->seats(); ++seat) {
        const bool present = world.seats[seat].present;
        inputs.inputs[seat] = keys;
        if (present && changed_.contains(seat)) inputs.inputs[seat] |= sim::input::kLeave;
        if (!present && occupied_.contains(seat)) inputs.inputs[seat] |= sim::input::kJoin;
      }
      changed_ = {};
      inputs.autopilot = sim::SeatSet::first(world.stage->seats()) - people_;
      sim::step(world, inputs.inputs, {}, scratch_, events);
      ledger.add(inputs, lineup, world);
      if (!writer) continue;
      writer->set_lineup(lineup);
      writer->add(inputs, world, sim::state_hash(world));
    }
  }
  void score(int seat, int points) {
    world.seats[seat].score += points;
    play();
  }
  void lose_all_lives(int seat) {
    world.seats[seat].deaths = world.stage->lives;
    play();
  }

  [[nodiscard]] v1::Scoreboard board() const { return make_scoreboard(world, lineup, ledger); }
  std::string finish() {
    while (!world.over()) play();
    return board().summary();
  }
  [[nodiscard]] std::vector<std::string> rows() const {
    std::vector<std::string> rows;
    const v1::Scoreboard scores = board();
    for (const v1::PlayerScore& row : scores.players()) {
      rows.push_back(fmt::format("{} {}{}{}", row.name(), row.score(), row.bot() ? " bot" : "",
                                 row.winner() ? " won" : ""));
    }
    return rows;
  }

  sim::World world;
  Lineup lineup;
  Ledger ledger;
  TickInputs inputs;
  sim::Events events;
  std::unique_ptr<Writer> writer;

 private:
  static sim::World world_for(int seats, const sim::Game& game) {
    support::TestWorld scene(sim::Ruleset::Fair, seats);
    scene.game() = game;
    return scene.world();
  }

  sim::SeatSet occupied_;
  sim::SeatSet people_;
  sim::SeatSet changed_;
  sim::Scratch scratch_;
};

constexpr sim::Game kShortGame{.time_limit = 20};
constexpr sim::Game kSurvival{.goal = sim::Goal::Survival};

TEST(Result, ALatecomerDoesNotWinWithABotsPoints) {
  Seats match(2, kShortGame);
  match.sit(0, "Ann", "a");
  match.sit(1, "veteran 1", "", /*bot=*/true);
  match.score(0, 300);
  match.score(1, 1550);
  match.sit(1, "Bob", "b");
  match.play(2);
  match.score(1, 50);
  EXPECT_EQ(match.finish(), "Ann wins 300 to 50 on time");
  EXPECT_THAT(match.rows(), ElementsAre("veteran 1 1550 bot", "Ann 300 won", "Bob 50"));
  EXPECT_TRUE(match.board().standings(0).winner());
  EXPECT_FALSE(match.board().standings(1).winner());
}

TEST(Result, NorDoesOneInADuelOfTeamsOrOnAWinningTeam) {
  for (const int seats : {2, 4}) {
    Seats match(seats, {.mode = sim::Mode::Teams, .time_limit = 20});
    match.sit(0, "Ann", "a");
    match.sit(1, "veteran 1", "", /*bot=*/true);
    match.score(0, 300);
    match.score(1, 1550);
    match.play(15);
    match.sit(1, "Bob", "b");
    EXPECT_EQ(match.finish(), seats == 2 ? "Blue wins 300 to 0 on time" : "Red wins 1,550 to 300 on time");
    EXPECT_THAT(match.rows(),
                ElementsAre("veteran 1 1550 bot", seats == 2 ? "Ann 300 won" : "Ann 300", "Bob 0"));
  }
}

TEST(Result, TheOneWhoLeavesIsTheOneNamed) {
  Seats match(2, kShortGame);
  match.sit(0, "Ann");
  match.play();
  match.sit(0, "Bob");
  match.play();
  EXPECT_EQ(match.events[0].type, sim::EventType::Leave);
  EXPECT_EQ(match.ledger.names()[0], "Ann");
  match.play();
  EXPECT_EQ(match.events[0].type, sim::EventType::Join);
  EXPECT_EQ(match.ledger.names()[0], "Bob");
}

TEST(Result, OnePlayerIsOneRowInAnySeatUnderAnyName) {
  Seats match(2, kShortGame);
  match.sit(0, "Ann", "a");
  match.score(0, 10);
  match.leave(0);
  match.sit(1, "Annie", "a");
  match.score(1, 5);
  match.lineup.names[1] = "Anne";
  EXPECT_EQ(match.finish(), "Anne wins with 15 on time");
  EXPECT_THAT(match.rows(), ElementsAre("Anne 15 won"));
  EXPECT_EQ(match.board().players(0).ticks(), 20U);
}

TEST(Result, WithoutIdsTwinsAreTwoAndABotIsNotThePlayerWhoseNameItKept) {
  Seats match(2, kShortGame);
  match.sit(0, "Ann");
  match.sit(1, "Ann");
  match.score(0, 30);
  match.score(1, 20);
  match.sit(1, "Ann", "", /*bot=*/true);
  match.play(2);
  match.score(1, 10);
  EXPECT_THAT(match.rows(), ElementsAre("Ann 30", "Ann 20", "bot 1 10 bot"));
}

TEST(Result, LeavingForfeitsButDroppingOutDoesNot) {
  for (const bool away : {false, true}) {
    Seats match(2, kShortGame);
    match.sit(0, "Ann", "a");
    match.sit(1, "Bob", "b");
    match.score(0, 500);
    away ? match.drop(0) : match.leave(0);
    EXPECT_EQ(match.finish(), away ? "Ann wins 500 to 0 on time" : "Bob wins by forfeit");
  }
}

TEST(Result, ASeatThatNobodyTookCannotWin) {
  Seats match(3, kShortGame);
  match.sit(0, "Ann");
  match.sit(1, "Bob");
  match.score(0, -50);
  match.score(1, -100);
  match.score(2, 25);
  EXPECT_EQ(match.finish(), "Ann wins -50 to -100 on time");
  EXPECT_THAT(match.rows(), ElementsAre("seat 2 25", "Ann -50 won", "Bob -100"));
}

TEST(Result, WhenAnEmptySeatOutlastsAllTheLastToFallWins) {
  Seats match(3, kSurvival);
  match.sit(0, "Ann");
  match.sit(1, "Bob");
  match.score(0, 100);
  match.lose_all_lives(0);
  match.lose_all_lives(1);
  EXPECT_EQ(match.finish(), "Bob wins by outlasting the others, 0 to 100");

  Seats practice(2, kSurvival);
  practice.sit(0, "Ann");
  practice.play();
  practice.lose_all_lives(0);
  EXPECT_EQ(practice.finish(), "Nobody wins");
}

TEST(Result, TeamsHaveNamesAndAMargin) {
  Seats match(4, {.mode = sim::Mode::Teams, .time_limit = 20});
  for (int seat = 0; seat < 4; ++seat) match.sit(seat, std::to_string(seat));
  match.score(0, 3800);
  match.score(1, 4000);
  match.score(3, 475);
  EXPECT_EQ(match.board().summary(), "");
  match.leave(3);
  EXPECT_EQ(match.finish(), "Red wins 4,475 to 3,800 on time");
  EXPECT_THAT(match.rows(), ElementsAre("1 4000 won", "0 3800", "3 475", "2 0"));
  EXPECT_EQ(match.board().teams(1).name(), "Blue");
}

TEST(Result, ATieIsADraw) {
  Seats match(2, kShortGame);
  match.sit(0, "Ann");
  match.sit(1, "Bob");
  EXPECT_EQ(match.finish(), "A draw, 0 all on time");
}

TEST(Result, TheSumsHoldPastTheMostPlayers) {
  Seats match(2, {});
  match.sit(0, "Ann", "a");
  constexpr int kComers = kMaxPlayers + 9;
  for (int comer = 0; comer < kComers; ++comer) {
    match.sit(1, "guest", std::to_string(comer));
    match.play(2);
    match.score(1, 2);
  }
  EXPECT_EQ(match.ledger.players().size(), kMaxPlayers);
  EXPECT_EQ(match.rows().back(), "others 20");
  EXPECT_EQ(match.rows().at(kMaxPlayers - 1), "Ann 0");
}

// A match of two snapshots' length, in which seats keep changing hands and planes keep crashing.
class ChangingHands : public RecordingTest {
 protected:
  ChangingHands() {
    seats.writer = std::make_unique<Writer>(new_file(path), seats.world, seats.lineup);
    std::mt19937 rng(7);
    while (seats.world.tick < 2 * kSnapshotTicks + 100) {
      const int seat = static_cast<int>(rng() % 2);
      const std::string name = fmt::format("pilot {}", 3 * seat + rng() % 3);
      if (const auto choice = rng() % 4; choice == 0)
        seats.leave(seat);
      else
        seats.sit(seat, choice == 1 ? seats.lineup.names[seat] : name, "", /*bot=*/choice == 1);
      seats.play(50, sim::input::kThrottleUp | sim::input::kGun);
      boards[seats.world.tick] = seats.board();
    }
    seats.writer->finish(seats.world);
  }

  void forget_ledgers() {
    for (const sim::Tick tick : {kSnapshotTicks, 2 * kSnapshotTicks})
      forge<v1::RecordedSnapshot>(path, ChunkKind::Snapshot, tick, [](auto& each) { each.clear_ledger(); });
    forge<v1::RecordedResult>(path, ChunkKind::Result, seats.world.tick,
                              [](auto& each) { each.clear_ledger(); });
  }

  void expect_board(const v1::Scoreboard& board, sim::Tick tick) {
    EXPECT_EQ(board.DebugString(), boards.at(tick).DebugString()) << tick;
  }

  Seats seats{small_world()};
  std::map<sim::Tick, v1::Scoreboard> boards;
};

TEST_F(ChangingHands, ThePlayersFiguresAddUpToTheSeats) {
  for (const auto& [tick, board] : boards) {
    std::int64_t score = 0;
    std::int64_t deaths = 0;
    for (const v1::PlayerScore& row : board.players()) score += row.score(), deaths += row.deaths();
    for (const v1::Standing& row : board.standings()) score -= row.score(), deaths -= row.deaths();
    EXPECT_EQ(std::pair(score, deaths), (std::pair<std::int64_t, std::int64_t>{})) << tick;
  }
  const auto has_died = [](const v1::PlayerScore& row) { return row.deaths() > 0 && row.score() != 0; };
  EXPECT_GT(std::ranges::count_if(boards.rbegin()->second.players(), has_died), 3);
}

TEST_F(ChangingHands, ASeekOrAClipGivesWhatTheLiveMatchHadWithOrWithoutStoredLedgers) {
  for (const bool stored : {true, false}) {
    if (!stored) forget_ledgers();
    EXPECT_EQ(verdict(), "sound");
    Playback playback = open_playback(path);
    for (const sim::Tick tick : {2450, 1250, 50, 2500}) {
      playback.seek(tick);
      expect_board(make_scoreboard(playback), tick);
    }
    const auto sink = std::make_shared<ByteSink>();
    Playback whole = open_playback(path);
    cut_clip(whole, 1300, 1500, {sink});
    Playback clip(from_bytes(sink->bytes()));
    expect_board(read_result(clip), 1500);

    Playback unplayed = open_playback(path);
    expect_board(read_result(unplayed), seats.world.tick);
    EXPECT_EQ(unplayed.world().tick, stored ? 0 : seats.world.tick);
  }
}

TEST_F(ChangingHands, AnOlderFileIsResumedWithAllItsPlayers) {
  forget_ledgers();
  std::vector<Chunk> chunks = chunks_of(path);
  chunks.resize(chunks.size() - 2);
  write_chunks(path, chunks);
  Playback playback = open_playback(path);
  resume_file(path, playback)->finish(seats.world);
  EXPECT_EQ(verdict(), "sound");
  Playback resumed = open_playback(path);
  expect_board(read_result(resumed), seats.world.tick);
}

TEST_F(ChangingHands, AForgedLedgerFails) {
  const std::string whole = support::read_file(path);
  forge<v1::RecordedResult>(path, ChunkKind::Result, seats.world.tick, [](auto& result) {
    result.mutable_ledger()->mutable_players(0)->set_score(9000);
  });
  EXPECT_THAT(verdict(), testing::HasSubstr("the result has other players"));

  support::write_file(path, whole);
  forge<v1::RecordedSnapshot>(path, ChunkKind::Snapshot, kSnapshotTicks, [](auto& snapshot) {
    snapshot.mutable_ledger()->mutable_players(0)->set_id("me");
  });
  EXPECT_THAT(verdict(), testing::HasSubstr("the snapshot has other players"));
  forge<v1::RecordedSnapshot>(path, ChunkKind::Snapshot, kSnapshotTicks,
                              [](auto& snapshot) { snapshot.mutable_ledger()->set_holders(0, 99); });
  EXPECT_THAT(verdict(), testing::HasSubstr("damaged"));
}

TEST(Result, IdsAndKeptSeatsAreRecorded) {
  Seats match(2, {.time_limit = kSnapshotTicks + 10});
  const auto sink = std::make_shared<ByteSink>();
  match.writer = std::make_unique<Writer>(sink, match.world, match.lineup);
  match.sit(0, "Ann", "a");
  match.sit(1, "Bob", "b");
  match.play();
  match.drop(0);
  match.leave(1);
  EXPECT_EQ(match.finish(), "Ann wins by forfeit");
  match.writer->finish(match.world);

  Playback playback(from_bytes(sink->bytes()));
  playback.seek_to_end();
  EXPECT_FALSE(playback.flaw());
  EXPECT_EQ(playback.lineup(), match.lineup);
  EXPECT_EQ(playback.ledger(), match.ledger);
}

}  // namespace
}  // namespace sortie::recording
