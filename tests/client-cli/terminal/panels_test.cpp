#include <memory>
#include <string>

#include <gmock/gmock.h>

#include "client-cli/terminal/draw/lobby_panel.h"
#include "client-cli/terminal/draw/scores.h"
#include "mission/load.h"
#include "sortie/v1/world.pb.h"

namespace sortie::terminal {
namespace {

using testing::ContainsRegex;

// Thirty-two seats in two teams, with people in the last four and bots in the rest.
class Panels : public testing::Test {
 protected:
  static constexpr int kSeats = 32;
  static constexpr Area kArea{0, 0, 80, 15};  // As at 80x24.

  Panels() {
    for (int seat = 0; seat < kSeats; ++seat) {
      const bool bot = seat < kSeats - 4;
      const std::string name = (bot ? "bot" : "pilot") + std::to_string(seat);
      const int team = world.stage->setup.berths[seat].team;
      roster.places.push_back(
          {.occupant = bot ? client::Occupant::Bot : client::Occupant::Player, .name = name, .team = team});
      v1::PlayerScore& player = *board.add_players();
      player.set_name(name);
      player.set_id(name);
      player.set_bot(bot);
      player.set_seat(seat);
      player.set_team(team);
      player.set_score(1000 - seat);
    }
    for (const client::Team& team : roster.teams) {
      v1::TeamScore& score = *board.add_teams();
      score.set_team(team.number);
      score.set_name(team.name);
      score.set_score(std::int64_t{4000} / team.number);
    }
  }

  static std::string text_of(const Panel& panel) {
    Screen screen({kArea.columns, kArea.rows});
    draw_panel(screen, kArea, panel);
    std::string text;
    for (int row = 0; row < kArea.rows; ++row) text += screen.text_of_row(row) + '\n';
    return text;
  }

  RoundResult result() const {
    return {.outcome = {.scoreboard = std::make_shared<v1::Scoreboard>(board),
                        .standings = std::make_shared<v1::League>()},
            .roster = roster,
            .own_id = "pilot31"};
  }

  sim::World world = sim::make_world(
      sim::make_stage(sim::make_setup(mission::load("armada").mission, sim::Ruleset::Fair, kSeats, 1)));
  client::Roster roster{.teams = {{1, "Blue", "●"}, {2, "Red", "▲"}}};
  v1::Scoreboard board;
};

TEST_F(Panels, ACrowdedLobbyShowsEveryPersonAndCountsTheBots) {
  roster.places[28].wants_seat = 31;
  roster.starts_at = wire::Time() + std::chrono::milliseconds(9500);
  const std::string text = text_of(lobby_panel(roster, *world.stage, 31, {}, room_in(kArea)));
  for (const char* pattern : {"● Blue +▲ Red", "28 pilot28 +not ready +29 pilot29", "▸31 pilot31",
                              "14 bots, 0 free", "Starts in 10 s", "pilot28 asks to swap.*/seat 28"}) {
    EXPECT_THAT(text, ContainsRegex(pattern));
  }
}

TEST_F(Panels, TheTopRowShowsTheTeamsAndWhatThePlayerEarnedRatherThanTheSeat) {
  world.seats[31].score = 1550;
  Screen screen({80, 1});
  draw_score_bar(screen, 0, {world, roster, &board, 31}, {{"4:07 left"}});
  EXPECT_THAT(screen.text_of_row(0), ContainsRegex("^ ●Blue 4,000  ▲Red 2,000 .*▲▸pilot31 969 .*4:07 left$"));
}

TEST_F(Panels, InACrowdedResultBotsGiveWayToPeople) {
  board.set_summary("Blue wins 4,000 to 2,000 on time");
  const std::string text = text_of(result_panel(result(), room_in(kArea)));
  for (const char* pattern : {"─ Blue wins 4,000 to 2,000 on time", "bot0 +1000", "pilot28 +972",
                              "▸ ▲pilot31 +969", "and 22 more"}) {
    EXPECT_THAT(text, ContainsRegex(pattern));
  }
}

TEST_F(Panels, AResultWithOnlySeatsStillNamesTheWinner) {
  board.Clear();
  board.add_standings()->set_name("Ann");
  board.add_standings()->set_name("Bob");
  board.mutable_standings(1)->set_winner(true);
  EXPECT_EQ(result_panel(result(), room_in(kArea)).title, "Bob wins");
}

TEST_F(Panels, AreLaidOutInAnyRoom) {
  for (const Size room : {Size{36, 3}, {36, 60}, {76, 3}, {300, 90}}) {
    EXPECT_FALSE(lobby_panel(roster, *world.stage, 0, {}, room).lines.empty());
    EXPECT_LE(std::ssize(result_panel(result(), room).lines), std::max(room.rows, 4));
  }
}

}  // namespace
}  // namespace sortie::terminal
