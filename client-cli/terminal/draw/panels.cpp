#include "client-cli/terminal/draw/panels.h"

#include <algorithm>

#include <fmt/format.h>

#include "codec/event.h"

namespace sortie::terminal {

Span presence(const client::Place& place) {
  if (place.occupant == client::Occupant::Away) return {"away", {colour::kWarning}};
  if (place.late_ticks > 0) {
    return {fmt::format("{} {}", place.late ? "LATE" : "late", place.late_ticks),
            {.foreground = place.late ? colour::kWarning : colour::kDim, .bold = place.late}};
  }
  return {place.occupant == client::Occupant::Bot ? "bot" : "", {colour::kDim}};
}

std::vector<Line> side_by_side(std::vector<Line> left, int cells, const std::vector<Line>& right) {
  left.resize(std::max(left.size(), right.size()));
  for (std::size_t row = 0; row < right.size(); ++row) {
    left[row].push_back({std::string(std::max(cells - width_of(left[row]), 1), ' ')});
    left[row].insert(left[row].end(), right[row].begin(), right[row].end());
  }
  return left;
}

void draw_panel(Screen& screen, const Area& area, const Panel& panel) {
  std::vector<Line> lines = panel.lines;
  const int room = std::max(room_in(area).rows - (panel.footer.empty() ? 0 : kFooterRows), 1);
  if (std::ssize(lines) > room) {
    lines[room - 1] = {{fmt::format("and {} more", lines.size() - room + 1), {colour::kDim}}};
    lines.resize(room);
  }
  if (!panel.footer.empty()) lines.insert(lines.end(), {{}, panel.footer});
  int inside = width_of(panel.title) + 2;
  for (const Line& line : lines) inside = std::max(inside, width_of(line));
  const int columns = std::min(inside + 4, area.columns);
  const int rows = static_cast<int>(lines.size()) + 2;
  const Area box{area.column + (area.columns - columns) / 2, area.row + (area.rows - rows) / 3, columns,
                 rows};

  screen.fill(box, colour::kPanel);
  for (int row = box.row; row < box.end_row(); ++row) {
    const bool top = row == box.row;
    const bool edge = top || row == box.end_row() - 1;
    if (edge)
      for (int column = box.column; column < box.end_column(); ++column)
        screen.write(column, row, "─", {colour::kDim});
    else
      screen.write(box.column + 2, row, lines[row - box.row - 1]);
    screen.write(box.column, row, edge ? (top ? "╭" : "╰") : "│", {colour::kDim});
    screen.write(box.end_column() - 2, row, edge ? "─" : " ", {colour::kDim});
    screen.write(box.end_column() - 1, row, edge ? (top ? "╮" : "╯") : "│", {colour::kDim});
  }
  const std::string title = " " + panel.title + " ";
  screen.write(box.column + 2, box.row, fitted(title, std::min(width_of(title), columns - 4)),
               {.foreground = colour::kWhite, .bold = true});
}

std::vector<std::string> names_of(const client::Roster& roster, int seats) {
  std::vector<std::string> names(seats);
  for (int seat = 0; seat < seats; ++seat) {
    names[seat] = roster.place_at(seat).name;
    names[seat] = codec::seat_name(seat, names);
  }
  return names;
}

std::vector<std::string> labels_of(const client::Roster& roster, const sim::Stage& stage) {
  std::vector<std::string> labels = names_of(roster, stage.seats());
  for (int seat = 0; seat < stage.seats(); ++seat)
    labels[seat].insert(0, emblem_of(roster, stage.setup.berths[seat].team));
  return labels;
}

std::string emblem_of(const client::Roster& roster, int team) {
  const auto found = std::ranges::find(roster.teams, team, &client::Team::number);
  return found == roster.teams.end() ? "" : found->emblem;
}

TextStyle team_text_style(int team) {
  return {.foreground = side_colours(std::clamp(team, 1, sim::kMaxSides)).main, .bold = true};
}

Panel help_panel(const Bindings& bindings, Activity activity) {
  std::vector<Line> entries;
  for (const ActionInfo& info : all_actions())
    if (info.serves(activity))
      entries.push_back({{fitted(bindings.keys_of(info.action), 11), kKeyStyle}, {fitted(info.help, 19)}});
  const auto middle = entries.begin() + (std::ssize(entries) + 1) / 2;
  return {.title = "Keys", .lines = side_by_side({entries.begin(), middle}, 0, {middle, entries.end()})};
}

Line key_hints(const Bindings& bindings, const std::vector<std::pair<Action, std::string_view>>& hints) {
  Line line;
  for (const auto& [action, words] : hints) {
    line.push_back({(line.empty() ? "" : "   ") + bindings.key_of(action), kKeyStyle});
    line.push_back({fmt::format(" {}", words)});
  }
  return line;
}

Line take_off_hints(const Bindings& bindings) {
  return key_hints(bindings, {{Action::ThrottleUp, "four times for full throttle, then"},
                              {Action::PullUp, "to climb"},
                              {Action::Gun, "to fire"}});
}

}  // namespace sortie::terminal
