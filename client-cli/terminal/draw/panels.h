// The boxes that open over the view: the scoreboard, the lobby and the key help.
#pragma once

#include "client-cli/terminal/draw/screen.h"
#include "client-cli/terminal/keys/bindings.h"
#include "client/roster.h"

namespace sortie::terminal {

struct Panel {
  std::string title;
  std::vector<Line> lines;
  Line footer;
};

// In the middle of the area. Lines that do not fit are counted in place of the last that does.
void draw_panel(Screen& screen, const Area& area, const Panel& panel);

// By seat; "seat 3" for one with no name.
std::vector<std::string> names_of(const client::Roster& roster, int seats);

// With no more than `rows` lines, the followed seat's among them.
Panel scoreboard_panel(const sim::World& world, const client::Roster& roster, int followed, int rows);
Panel lobby_panel(const client::Roster& roster, const sim::Stage& stage, int own_seat);
Panel help_panel(const Bindings& bindings, Activity activity);

// "enter ready   t chat", with the keys picked out.
Line key_hints(const Bindings& bindings, const std::vector<std::pair<Action, std::string_view>>& hints);

}  // namespace sortie::terminal
