#include "client-cli/terminal/draw/panels.h"

#include <algorithm>

#include <fmt/format.h>

#include "client-cli/terminal/draw/hud.h"
#include "codec/event.h"

namespace sortie::terminal {
namespace {

constexpr TextStyle kKeyStyle{.foreground = colour::kGold, .bold = true};
constexpr int kPanelNameCells = 16;

Span presence(const client::Place& place) {
  if (place.occupant == client::Occupant::Away) return {"away", {colour::kWarning}};
  if (place.late_ticks > 0) {
    return {fmt::format("{} {}", place.late ? "LATE" : "late", place.late_ticks),
            {.foreground = place.late ? colour::kWarning : colour::kDim, .bold = place.late}};
  }
  return {place.occupant == client::Occupant::Bot ? "bot" : "", {colour::kDim}};
}

// The seat that this one has downed most often.
std::string favourite_victim(const sim::World& world, const std::vector<std::string>& names, int seat) {
  const auto row = std::span(world.downings).subspan(seat * names.size(), names.size());
  int best = sim::kNone;
  for (int victim = 0; victim < std::ssize(row); ++victim)
    best = victim != seat && row[victim] > (best == sim::kNone ? 0 : row[best]) ? victim : best;
  return best == sim::kNone ? "" : fmt::format("{}× {}", row[best], names[best]);
}

Line score_line(const sim::World& world, const client::Roster& roster, const std::vector<std::string>& names,
                int seat, bool followed) {
  const sim::Seat& figures = world.seats[seat];
  const std::string accuracy =
      figures.shots_fired == 0
          ? "-"
          : fmt::format("{}%", std::int64_t{100} * figures.shots_hit / figures.shots_fired);
  const std::string_view mark = world.winners.contains(seat) ? "★ " : (followed ? "▸ " : "  ");
  return {{std::string(mark), kKeyStyle},
          {fitted(names[seat], kPanelNameCells),
           {seat_colours(*world.stage, seat).main, colour::kNone, followed}},
          {fmt::format("{:>7} {:>5} {:>6} {:>4}  ", figures.score, figures.kills, figures.deaths, accuracy),
           {.foreground = colour::kWhite, .bold = followed}},
          {fitted(favourite_victim(world, names, seat), 16) + " ", {colour::kText}},
          presence(roster.place_at(seat))};
}

Span readiness(const client::Place& place) {
  switch (place.occupant) {
    case client::Occupant::Nobody:
      return {"free", {colour::kDim}};
    case client::Occupant::Player:
      return place.ready ? Span{"ready", {.foreground = colour::kGood, .bold = true}}
                         : Span{"not ready", {colour::kGold}};
    default:
      return presence(place);
  }
}

}  // namespace

void draw_panel(Screen& screen, const Area& area, const Panel& panel) {
  std::vector<Line> lines = panel.lines;
  const int room = std::max(area.rows - 2 - (panel.footer.empty() ? 0 : 2), 1);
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

Panel scoreboard_panel(const sim::World& world, const client::Roster& roster, int followed, int rows) {
  const std::vector<std::string> names = names_of(roster, world.stage->seats());
  std::vector<int> seats = seats_by_score(world);
  if (std::ssize(seats) > rows - 1) {
    const auto last_shown = seats.begin() + std::max(rows - 3, 0);
    std::iter_swap(last_shown, std::max(last_shown, std::ranges::find(seats, followed)));
  }
  Panel panel{.title = fmt::format("{}, {} rules", roster.mission, roster.rules)};
  panel.lines.push_back({{fmt::format("  {:<{}}{:>7} {:>5} {:>6} {:>4}  most downed", "", kPanelNameCells,
                                      "score", "kills", "deaths", "hits"),
                          {colour::kDim}}});
  for (const int seat : seats)
    panel.lines.push_back(score_line(world, roster, names, seat, seat == followed));
  return panel;
}

Panel lobby_panel(const client::Roster& roster, const sim::Stage& stage, int own_seat) {
  Panel panel{.title = "Lobby: " + roster.match};
  panel.lines.push_back(
      {{fmt::format("{}, {} rules, {}", roster.mission, roster.rules, sim::name_of(stage.game().mode))}});
  panel.lines.emplace_back();
  const std::vector<std::string> names = names_of(roster, stage.seats());
  // Those that everybody may be waiting for come first, in case the rest do not fit.
  for (const bool people : {true, false}) {
    for (int seat = 0; seat < stage.seats(); ++seat) {
      const client::Place place = roster.place_at(seat);
      if ((place.occupant == client::Occupant::Player) == people) {
        panel.lines.push_back({{seat == own_seat ? "▸ " : "  ", kKeyStyle},
                               {fitted(names[seat], 2 * kPanelNameCells), {seat_colours(stage, seat).main}},
                               readiness(place)});
      }
    }
  }
  if (roster.spectators > 0)
    panel.lines[0].push_back({fmt::format("; {} watching", roster.spectators), {colour::kDim}});
  return panel;
}

Panel help_panel(const Bindings& bindings, Activity activity) {
  std::vector<Line> entries;
  for (const ActionInfo& info : all_actions())
    if (info.serves(activity))
      entries.push_back({{fitted(bindings.keys_of(info.action), 11), kKeyStyle}, {fitted(info.help, 19)}});
  Panel panel{.title = "Keys"};
  const std::size_t rows = (entries.size() + 1) / 2;
  panel.lines.resize(rows);
  for (std::size_t entry = 0; entry < entries.size(); ++entry)
    std::ranges::copy(entries[entry], std::back_inserter(panel.lines[entry % rows]));
  return panel;
}

Line key_hints(const Bindings& bindings, const std::vector<std::pair<Action, std::string_view>>& hints) {
  Line line;
  for (const auto& [action, words] : hints) {
    line.push_back({(line.empty() ? "" : "   ") + bindings.key_of(action), kKeyStyle});
    line.push_back({fmt::format(" {}", words)});
  }
  return line;
}

}  // namespace sortie::terminal
