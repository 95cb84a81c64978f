// Scores as the screen shows them: the top row, the scoreboard and the result of a round.
#pragma once

#include <string>

#include "client-cli/terminal/draw/panels.h"
#include "client/client.h"

namespace sortie::terminal {

// A round that is being played.
struct LiveScores {
  const sim::World& world;
  const client::Roster& roster;
  // What each player and team has earned. Where it is null or silent, a seat's totals are shown.
  const v1::Scoreboard* board = nullptr;
  int followed = 0;
};

// The teams, and as many of the leaders as fit, always with the followed seat; and then `status` at the
// right.
void draw_score_bar(Screen& screen, int row, const LiveScores& scores, const Line& status);

void draw_bar(Screen& screen, int row, const Line& left, const Line& right);

// With no more than `rows` lines, the followed seat's among them.
Panel scoreboard_panel(const LiveScores& scores, int rows);

// A round that is over, with all that it takes to show it while the next is being set up.
struct RoundResult {
  client::Outcome outcome;
  client::Roster roster;
  std::string own_id;
  int own_seat = sim::kNone;
  std::string replay;  // A link, or a command.
};

Panel result_panel(const RoundResult& result, Size room);

}  // namespace sortie::terminal
