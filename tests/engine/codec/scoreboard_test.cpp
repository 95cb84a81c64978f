#include "codec/scoreboard.h"

#include <gmock/gmock.h>

#include "sortie/v1/world.pb.h"
#include "support/test_world.h"

namespace sortie::codec {
namespace {

v1::Scoreboard board_of_a_duel(const std::vector<std::string>& names) {
  support::TestWorld scene;
  sim::World& world = scene.world();
  world.tick = 300;
  world.ending = sim::Ending::TimeLimit;
  world.winners = sim::SeatSet::of(1);
  world.seats[0].score = -50;
  world.seats[0].deaths = 3;
  world.seats[1].score = 100;
  world.seats[1].kills = 2;
  world.seats[1].shots_fired = 40;
  world.seats[1].shots_hit = 5;
  world.downings = {1, 0, 2, 0};
  v1::Scoreboard board;
  encode_scoreboard(world, names, std::vector<std::uint32_t>{12}, board);
  board.set_hash(0xc0ffee);
  return board;
}

TEST(ScoreboardText, RanksTheSeatsAndSaysWhoDownedWhom) {
  EXPECT_EQ(scoreboard_text(board_of_a_duel({"Ann", "Bob"})),
            "seat  name    score  kills  deaths  accuracy   late  downed\n"
            "   1  Bob       100      2       0     12.5%      0  Ann x2\n"
            "   0  Ann       -50      0       3         -     12  itself\n"
            "After 300 ticks: Bob wins on points at the time limit. State hash 0000000000c0ffee.\n");
}

TEST(ScoreboardText, TellsLikeNamesApartAndSpellsOutEscapes) {
  EXPECT_THAT(scoreboard_text(board_of_a_duel({"\x1b[m", "\x1b[m"})),
              testing::HasSubstr(R"(\x1b[m (1) wins)"));
}

TEST(ResultLine, StartsWithTicksHashAndScores) {
  const std::string line = result_line(board_of_a_duel({"Ann"}), R"({"file":"a"})");
  EXPECT_THAT(line, testing::StartsWith(R"({"ticks":300,"hash":"0000000000c0ffee","scores":[-50,100],)"
                                        R"("ending":"time-limit","winners":[1],"seats":[{"name":"Ann",)"));
  EXPECT_THAT(line, testing::EndsWith(R"("downed":[2,0],"late_ticks":0}],"file":"a"})"));
}

}  // namespace
}  // namespace sortie::codec
