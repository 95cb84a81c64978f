// The boxes that open over the view: their frame, the key help, and the parts that the others share.
#pragma once

#include "client-cli/terminal/draw/screen.h"
#include "client-cli/terminal/keys/bindings.h"
#include "client/roster.h"

namespace sortie::terminal {

inline constexpr TextStyle kKeyStyle{.foreground = colour::kGold, .bold = true};
inline constexpr int kFooterRows = 2;

struct Panel {
  std::string title;
  std::vector<Line> lines;
  Line footer;
};

// What is left of an area for a panel's lines and its footer.
constexpr Size room_in(const Area& area) { return {area.columns - 4, area.rows - 2}; }

// `right` starts so many cells in.
std::vector<Line> side_by_side(std::vector<Line> left, int cells, const std::vector<Line>& right);

// In the middle of the area. Lines that do not fit are counted in place of the last that does.
void draw_panel(Screen& screen, const Area& area, const Panel& panel);

// By seat; "seat 3" for one with no name.
std::vector<std::string> names_of(const client::Roster& roster, int seats);
// The same, each after its team's emblem.
std::vector<std::string> labels_of(const client::Roster& roster, const sim::Stage& stage);
// Empty under free-for-all.
std::string emblem_of(const client::Roster& roster, int team);
TextStyle team_text_style(int team);
// "away", "bot", or how late it has been.
Span presence(const client::Place& place);

Panel help_panel(const Bindings& bindings, Activity activity);

// "enter ready   t chat", with the keys picked out.
Line key_hints(const Bindings& bindings, const std::vector<std::pair<Action, std::string_view>>& hints);

// For a pilot who has yet to fly.
Line take_off_hints(const Bindings& bindings);

}  // namespace sortie::terminal
