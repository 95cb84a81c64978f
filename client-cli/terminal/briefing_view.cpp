#include "client-cli/terminal/briefing_view.h"

#include "client-cli/terminal/draw/objectives.h"

namespace sortie::terminal {

BriefingView::BriefingView(sim::World world, const Preferences& preferences, const std::string& player)
    : world_(std::move(world)),
      bindings_(preferences.bindings),
      view_(preferences),
      roster_{.places = {{.name = player}}} {
  roster_.places.resize(world_.seats.size(), {.occupant = client::Occupant::Bot, .name = "bot"});
}

void BriefingView::on_key(const KeyEvent& event, wire::Time /*now*/) {
  const std::optional<Action> action = bindings_.action_of(event, Activity::Flying);
  if (event.state != KeyState::Release && (action == Action::Ready || action == Action::Quit))
    choice_ = action;
  if (event.state != KeyState::Release && action == Action::Help) view_.act(*action);
}

Screen BriefingView::draw(Size size, wire::Time /*now*/) {
  Panel panel = help_panel(bindings_, Activity::Flying);
  panel.title = "Sortie: " + world_.stage->mission().name;
  panel.footer = key_hints(bindings_, {{Action::Ready, "start"}, {Action::Quit, "quit"}});
  const auto with_briefing = [&](Size room) {
    std::vector<Line> lines = briefing_lines(
        world_.stage->mission(), {std::min(room.columns, kBriefingCells), room.rows - kFooterRows});
    const bool fits = std::ssize(lines) + 1 + std::ssize(panel.lines) + kFooterRows <= room.rows;
    if (fits && !lines.empty()) {
      lines.emplace_back();
      panel.lines.insert(panel.lines.begin(), lines.begin(), lines.end());
    } else if (!world_.stage->mission().briefing.empty()) {
      panel.lines = lines;
      panel.footer =
          key_hints(bindings_, {{Action::Ready, "start"}, {Action::Help, "keys"}, {Action::Quit, "quit"}});
    }
    return panel;
  };
  return view_.draw(size, {.interpolation = {world_, world_, 1}, .roster = roster_, .panel = with_briefing});
}

}  // namespace sortie::terminal
