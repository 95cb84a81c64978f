#include "client-cli/terminal/draw/lobby_panel.h"

#include <algorithm>
#include <chrono>
#include <iterator>

#include <fmt/format.h>

#include "client-cli/terminal/draw/objectives.h"
#include "text/text.h"

namespace sortie::terminal {
namespace {

constexpr int kLobbyNameCells = 14;
constexpr int kSeatLineCells = 36;

bool has_person(const client::Place& place) {
  return place.occupant == client::Occupant::Player || place.occupant == client::Occupant::Away;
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

// What sets a member apart: ", host".
std::string notes_on(const client::Roster& roster, const std::string& id) {
  const client::Member* const member = roster.find_member(id);
  if (member == nullptr) return "";
  return id == roster.host ? ", host" : (member->muted ? ", muted" : "");
}

Line seat_line(const client::Roster& roster, const sim::Stage& stage, int seat, int own_seat) {
  const client::Place place = roster.place_at(seat);
  const bool free = place.occupant == client::Occupant::Nobody;
  return {{seat == own_seat ? "▸" : " ", kKeyStyle},
          {fmt::format("{:>2} ", seat), {colour::kDim}},
          {fitted(free ? "" : place.name, kLobbyNameCells) + " ", {seat_colours(stage, seat).main}},
          readiness(place),
          {has_person(place) ? notes_on(roster, place.id) : "", {colour::kDim}}};
}

// The seats of a team, or of everybody. If they need more than `rows`, those with no person share one line.
std::vector<Line> seat_lines(const client::Roster& roster, const sim::Stage& stage, const client::Team* team,
                             int own_seat, int rows) {
  std::vector<int> seats;
  for (int seat = 0; seat < stage.seats(); ++seat)
    if (team == nullptr || roster.place_at(seat).team == team->number) seats.push_back(seat);
  std::vector<Line> lines;
  if (team != nullptr) lines.push_back({{team->emblem + " " + team->name, team_text_style(team->number)}});
  const bool brief = std::ssize(lines) + std::ssize(seats) > rows;
  int bots = 0;
  int free = 0;
  for (const int seat : seats) {
    const client::Place place = roster.place_at(seat);
    if (!brief || has_person(place))
      lines.push_back(seat_line(roster, stage, seat, own_seat));
    else
      ++(place.occupant == client::Occupant::Bot ? bots : free);
  }
  if (bots + free > 0)
    lines.push_back({{fmt::format("    {}, {} free", text::counted(bots, "bot"), free), {colour::kDim}}});
  return lines;
}

// In two columns where that helps and they fit. A team is never split.
std::vector<Line> seating_chart(const client::Roster& roster, const sim::Stage& stage, int own_seat,
                                Size room) {
  const bool wide = room.columns >= 2 * kSeatLineCells;
  if (roster.teams.empty()) {
    std::vector<Line> all = seat_lines(roster, stage, nullptr, own_seat, room.rows * (wide ? 2 : 1));
    if (!wide || std::ssize(all) <= room.rows) return all;
    const auto middle = all.begin() + (std::ssize(all) + 1) / 2;
    return side_by_side({all.begin(), middle}, kSeatLineCells, {middle, all.end()});
  }
  const int teams = static_cast<int>(roster.teams.size());
  const int teams_in_column = wide ? (teams + 1) / 2 : teams;
  std::vector<Line> left;
  std::vector<Line> right;
  for (int index = 0; index < teams; ++index) {
    std::ranges::move(seat_lines(roster, stage, &roster.teams[index], own_seat, room.rows / teams_in_column),
                      std::back_inserter(index < teams_in_column ? left : right));
  }
  return side_by_side(left, kSeatLineCells, right);
}

std::string settings_text(const client::Roster& roster, const sim::Stage& stage) {
  return fmt::format("{}, {} rules, {}{}", roster.mission, roster.rules, sim::name_of(stage.game().mode),
                     roster.closed ? ", locked" : "");
}

std::string spectators_text(const client::Roster& roster) {
  std::vector<std::string> names;
  for (const client::Member& member : roster.members)
    if (member.seat == sim::kNone) names.push_back(member.name + (member.id == roster.host ? " (host)" : ""));
  if (names.empty()) return roster.spectators > 0 ? fmt::format("{} watching", roster.spectators) : "";
  return fmt::format("Watching: {}", fmt::join(names, ", "));
}

// What needs an answer, or is about to happen.
std::vector<Line> alerts(const client::Roster& roster, int own_seat, wire::Time now) {
  std::vector<Line> lines;
  if (roster.starts_at) {
    const auto seconds = std::chrono::ceil<std::chrono::seconds>(std::max(*roster.starts_at, now) - now);
    lines.push_back({{fmt::format("Starts in {} s", seconds.count()), kKeyStyle}});
  }
  const auto asking = std::ranges::find(roster.places, std::optional(own_seat), &client::Place::wants_seat);
  if (asking != roster.places.end()) {
    lines.push_back({{fmt::format("{} asks to swap seats. To agree: /seat {}", asking->name,
                                  asking - roster.places.begin()),
                      {colour::kGold}}});
  }
  return lines;
}

}  // namespace

Panel lobby_panel(const client::Roster& roster, const sim::Stage& stage, int own_seat, wire::Time now,
                  Size room) {
  Panel panel{.title = "Lobby: " + roster.match, .lines = {{{settings_text(roster, stage)}}}};
  if (roster.round > 0 || !roster.playlist.empty())
    panel.title += fmt::format(", round {}", std::uint64_t{roster.round} + 1);
  if (roster.round < roster.playlist.size()) panel.title += fmt::format(" of {}", roster.playlist.size());
  if (!roster.goal.empty()) panel.lines.push_back({{roster.goal, {colour::kWhite}}});
  std::ranges::move(alerts(roster, own_seat, now), std::back_inserter(panel.lines));
  std::vector<Line> notes;
  if (const std::string watching = spectators_text(roster); !watching.empty())
    notes.push_back({{watching, {colour::kDim}}});
  if (roster.playlist.size() > 1) {
    notes.push_back({{"Then: " + roster.playlist[(roster.round + std::size_t{1}) % roster.playlist.size()],
                      {colour::kDim}}});
  }

  room.rows -= static_cast<int>(panel.lines.size());
  const std::vector<Line> chart =
      seating_chart(roster, stage, own_seat, {room.columns, room.rows - static_cast<int>(notes.size())});
  const int spare = room.rows - static_cast<int>(chart.size() + notes.size());
  std::ranges::move(briefing_lines(stage.mission(), {std::min(room.columns, kBriefingCells), spare - 1}),
                    std::back_inserter(panel.lines));
  if (spare > 0) panel.lines.emplace_back();
  std::ranges::copy(chart, std::back_inserter(panel.lines));
  std::ranges::move(notes, std::back_inserter(panel.lines));
  return panel;
}

}  // namespace sortie::terminal
