#include "codec/league.h"

#include <set>

#include <gmock/gmock.h>
#include <google/protobuf/text_format.h>

#include "codec/teams.h"
#include "sortie/v1/world.pb.h"
#include "support/test_world.h"

namespace sortie::codec {
namespace {

v1::League league_of(const std::vector<std::string>& boards) {
  v1::League league;
  for (const std::string& text : boards) {
    v1::Scoreboard board;
    EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &board));
    add_match(league, board);
  }
  return league;
}

TEST(League, AddsUpByIdOrElseByNameAndRanksByWinsAndThenScore) {
  const v1::League league =
      league_of({R"(players {name: "Ann" id: "a1" ticks: 9 score: 50 kills: 1 winner: true}
                                          players {name: "Zoë" ticks: 9 score: 1000 deaths: 2}
                                          players {name: "Zoë" ticks: 9 score: 200}
                                          players {name: "seat 3" score: -50})",
                 R"(players {name: "Annie" id: "a1" ticks: 9 score: 25}
                                          players {name: "Zoë" bot: true ticks: 9})"});
  EXPECT_EQ(league_text(league),
            "Standings after 2 matches\n"
            "   name   matches  wins  score  kills  deaths  id\n"
            "1  Annie        2     1     75      1       0  a1\n"
            "2  Zoë          1     0  1,200      0       2\n"
            "3  Zoë          1     0      0      0       0  bot\n");
  EXPECT_EQ(league_json(league)["players"][0].dump(),
            R"({"name":"Annie","id":"a1","bot":false,"matches":2,"wins":1,"score":75,"kills":1,"deaths":0})");
}

TEST(League, NamesStayTextInASpreadsheet) {
  const std::vector<std::pair<std::string, std::string>> cells{
      {"Ann", "\"Ann\""},    {R"(a,\"b\")", R"("a,""b""")"},
      {"=1+1", "\"'=1+1\""}, {"+1", "\"'+1\""},
      {"-1", "\"'-1\""},     {"@SUM(A1)", "\"'@SUM(A1)\""},
      {" =1", "\"' =1\""},   {"007", "\"'007\""},
      {"12e4", "\"'12e4\""}, {"12f4", "\"12f4\""},
      {"＝1", "\"'＝1\""},   {R"(a\n=1)", R"("a\n=1")"}};
  for (const auto& [name, cell] : cells) {
    EXPECT_EQ(league_csv(league_of({"players {ticks: 1 score: -5 name: \"" + name + "\"}"})),
              "name,id,matches,wins,score,kills,deaths,bot\r\n" + cell + ",\"\",1,0,-5,0,0,false\r\n");
  }
}

TEST(Teams, EachHasItsOwnName) {
  std::set<std::string> names;
  for (int team = 1; team <= sim::kMaxSides; ++team) names.insert(team_style(team).name);
  EXPECT_EQ(std::ssize(names), sim::kMaxSides);
}

TEST(Teams, TheGoalIsPutInWords) {
  const auto goal = [](const sim::Game& game) {
    support::TestWorld scene;
    scene.game() = game;
    return goal_text(*scene.world().stage);
  };
  EXPECT_EQ(goal({.score_limit = 1000, .lives = 1, .time_limit = 6050}),
            "First to 1,000 points, or most points after 10:05; 1 life each");
  EXPECT_EQ(goal({.goal = sim::Goal::Survival}), "Outlast the others; 5 lives each");
  EXPECT_EQ(goal({}), "Score points, with no limit");
  EXPECT_EQ(points_text(-100), "-100");
  EXPECT_EQ(points_text(-1234567), "-1,234,567");
}

}  // namespace
}  // namespace sortie::codec
