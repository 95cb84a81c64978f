#include "client-cli/terminal/draw/scores.h"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "codec/event.h"
#include "codec/teams.h"
#include "sortie/v1/world.pb.h"
#include "text/text.h"

namespace sortie::terminal {
namespace {

constexpr int kScoreboardNameCells = 16;
constexpr int kResultNameCells = 14;
constexpr int kResultTableCells = 44;
constexpr int kLeagueNameCells = 13;
constexpr int kLeagueTableCells = 29;

struct Figures {
  std::int64_t score = 0;
  std::int64_t kills = 0;
  std::int64_t deaths = 0;
  std::int64_t shots_fired = 0;
  std::int64_t shots_hit = 0;
};

// Of a v1::PlayerScore or a v1::Standing.
Figures figures_of(const auto& row) {
  return {row.score(), row.kills(), row.deaths(), row.shots_fired(), row.shots_hit()};
}

// By seat, of whoever has it.
std::vector<Figures> seat_figures(const LiveScores& scores) {
  std::vector<Figures> all;
  all.reserve(scores.world.seats.size());
  for (const sim::Seat& seat : scores.world.seats)
    all.push_back({seat.score, seat.kills, seat.deaths, seat.shots_fired, seat.shots_hit});
  if (scores.board == nullptr) return all;
  for (const v1::PlayerScore& player : scores.board->players())
    if (player.has_seat() && player.seat() < all.size()) all[player.seat()] = figures_of(player);
  return all;
}

std::vector<int> seats_by_score(const std::vector<Figures>& figures) {
  std::vector<int> seats(figures.size());
  std::iota(seats.begin(), seats.end(), 0);
  std::ranges::sort(seats, std::greater{}, [&](int seat) { return std::pair(figures[seat].score, -seat); });
  return seats;
}

Span figures_heading(int indent, std::string_view more) {
  return {fmt::format("{:{}}{:>7} {:>5} {:>6} {:>4}{}", "", indent, "score", "kills", "deaths", "hits", more),
          {colour::kDim}};
}

Span figures_text(const Figures& figures, bool own) {
  const std::string accuracy =
      figures.shots_fired == 0 ? "-" : fmt::format("{}%", 100 * figures.shots_hit / figures.shots_fired);
  return {fmt::format("{:>7} {:>5} {:>6} {:>4}", figures.score, figures.kills, figures.deaths, accuracy),
          {.foreground = colour::kWhite, .bold = own}};
}

Span row_mark(bool winner, bool own) { return {winner ? "★ " : (own ? "▸ " : "  "), kKeyStyle}; }

// "▲Red 450  ■Blue 300  ", the leader first. Empty under free-for-all.
Line team_scores(const client::Roster& roster, const v1::Scoreboard* board) {
  Line line;
  if (board == nullptr || roster.teams.empty()) return line;
  for (const v1::TeamScore& team : board->teams()) {
    const int number = static_cast<int>(team.team());
    line.push_back({emblem_of(roster, number) + team.name(), team_text_style(number)});
    line.push_back({fmt::format(" {}  ", codec::points_text(team.score())),
                    {.foreground = colour::kWhite, .bold = true}});
  }
  return line;
}

// The seat that this one has downed most often.
std::string favourite_victim(const sim::World& world, const std::vector<std::string>& names, int seat) {
  const auto row = std::span(world.downings).subspan(seat * names.size(), names.size());
  int best = sim::kNone;
  for (int victim = 0; victim < std::ssize(row); ++victim)
    best = victim != seat && row[victim] > (best == sim::kNone ? 0 : row[best]) ? victim : best;
  return best == sim::kNone ? "" : fmt::format("{}× {}", row[best], names[best]);
}

struct Row {
  Line line;
  int importance = 0;
};

int importance_of(bool own, bool bot) { return own ? 2 : (bot ? 0 : 1); }

// A heading and rows in at most `count` lines. The last of the least important are counted instead.
std::vector<Line> table(Span heading, std::vector<Row> rows, int count) {
  const std::size_t all = rows.size();
  const int kept = std::ssize(rows) < count ? count : std::max(count - 2, 1);
  while (std::ssize(rows) > kept)
    rows.erase(std::prev(std::ranges::min_element(rows.rbegin(), rows.rend(), {}, &Row::importance).base()));
  std::vector<Line> lines{{std::move(heading)}};
  for (Row& row : rows) lines.push_back(std::move(row.line));
  if (rows.size() < all) lines.push_back({{fmt::format("  and {} more", all - rows.size()), {colour::kDim}}});
  return lines;
}

bool is_own(const RoundResult& result, const std::string& id) { return !id.empty() && id == result.own_id; }

// A server of the first release knows only seats.
std::vector<v1::PlayerScore> players_of(const RoundResult& result) {
  const v1::Scoreboard& board = *result.outcome.scoreboard;
  std::vector<v1::PlayerScore> players(board.players().begin(), board.players().end());
  if (!players.empty()) return players;
  for (const v1::Standing& standing : board.standings()) {
    v1::PlayerScore& player = players.emplace_back();
    player.set_seat(players.size() - 1);
    player.set_name(standing.name().empty() ? codec::seat_name(static_cast<int>(player.seat()), {})
                                            : standing.name());
    player.set_winner(standing.winner());
    player.set_score(standing.score());
    player.set_kills(standing.kills());
    player.set_deaths(standing.deaths());
    player.set_shots_fired(standing.shots_fired());
    player.set_shots_hit(standing.shots_hit());
  }
  std::ranges::sort(players, std::greater{},
                    [](const v1::PlayerScore& player) { return std::pair(player.score(), ~player.seat()); });
  return players;
}

bool is_own(const RoundResult& result, const v1::PlayerScore& player) {
  if (!result.own_id.empty()) return is_own(result, player.id());
  return player.has_seat() && std::cmp_equal(player.seat(), result.own_seat);
}

std::string result_title(const RoundResult& result, const std::vector<v1::PlayerScore>& players) {
  if (!result.outcome.reason.empty()) return "The match was cut short: " + result.outcome.reason;
  const bool won = std::ranges::any_of(
      players, [&](const v1::PlayerScore& player) { return player.winner() && is_own(result, player); });
  const std::string& summary = result.outcome.scoreboard->summary();
  if (won) return summary.empty() ? "You win!" : "You win! " + summary;
  if (!summary.empty()) return summary;
  const auto winners = std::ranges::count_if(players, &v1::PlayerScore::winner);
  if (winners == 0) return "A draw";
  return std::ranges::find_if(players, &v1::PlayerScore::winner)->name() +
         (winners > 1 ? "'s team wins" : " wins");
}

std::vector<Line> players_table(const RoundResult& result, const std::vector<v1::PlayerScore>& players,
                                int count) {
  std::vector<Row> rows;
  for (const v1::PlayerScore& player : players) {
    const bool own = is_own(result, player);
    const std::string emblem = emblem_of(result.roster, static_cast<int>(player.team()));
    const Colour colour =
        emblem.empty() ? colour::kText : team_text_style(static_cast<int>(player.team())).foreground;
    rows.push_back({{row_mark(player.winner(), own),
                     {fitted(emblem + player.name(), kResultNameCells), {.foreground = colour, .bold = own}},
                     figures_text(figures_of(player), own)},
                    importance_of(own, player.bot())});
  }
  return table(figures_heading(2 + kResultNameCells, ""), std::move(rows), count);
}

std::vector<Line> league_table(const RoundResult& result, int count) {
  const v1::League& league = *result.outcome.standings;
  if (league.players().empty()) return {};
  std::vector<Row> rows;
  for (const v1::League::Row& player : league.players()) {
    const bool own = is_own(result, player.id());
    rows.push_back({{{fmt::format("{:>2} ", rows.size() + 1), {colour::kDim}},
                     {fitted(player.name(), kLeagueNameCells), {.bold = own}},
                     {fmt::format("{:>5} {:>7}", player.wins(), player.score()),
                      {.foreground = colour::kWhite, .bold = own}}},
                    importance_of(own, player.bot())});
  }
  const std::string heading = fmt::format("After {}", text::counted(league.matches(), "round"));
  return table(
      {fmt::format("{}{:>5} {:>7}", fitted(heading, 3 + kLeagueNameCells), "wins", "score"), {colour::kDim}},
      std::move(rows), count);
}

}  // namespace

void draw_score_bar(Screen& screen, int row, const LiveScores& scores, const Line& status) {
  constexpr int kNameCells = 10;
  const int columns = screen.size().columns;
  const sim::Stage& stage = *scores.world.stage;
  const std::vector<std::string> names = names_of(scores.roster, stage.seats());
  const std::vector<Figures> figures = seat_figures(scores);
  const auto entry = [&](int seat) {
    const std::string name = fitted(names[seat], std::min(width_of(names[seat]), kNameCells));
    const bool own = seat == scores.followed;
    return Line{{fmt::format("{}{}{} ", emblem_of(scores.roster, stage.setup.berths[seat].team),
                             own ? "▸" : "", name),
                 {seat_colours(stage, seat).main, colour::kNone, own}},
                {fmt::format("{}  ", figures[seat].score), {.foreground = colour::kWhite, .bold = own}}};
  };
  Line line = team_scores(scores.roster, scores.board);
  int room = columns - 1 - width_of(line) - width_of(status) - width_of(entry(scores.followed));
  for (const int seat : seats_by_score(figures)) {
    room -= seat == scores.followed ? 0 : width_of(entry(seat));
    if (seat == scores.followed || room >= 0) std::ranges::move(entry(seat), std::back_inserter(line));
  }
  draw_bar(screen, row, line, status);
}

void draw_bar(Screen& screen, int row, const Line& left, const Line& right) {
  const int columns = screen.size().columns;
  screen.fill({0, row, columns, 1}, colour::kBar);
  screen.write(1, row, left);
  screen.write(columns - width_of(right) - 1, row, " ", {});
  screen.write(columns - width_of(right), row, right);
}

Panel scoreboard_panel(const LiveScores& scores, int rows) {
  const sim::Stage& stage = *scores.world.stage;
  const std::vector<std::string> names = labels_of(scores.roster, stage);
  const std::vector<Figures> figures = seat_figures(scores);
  std::vector<Row> seats;
  for (const int seat : seats_by_score(figures)) {
    const bool own = seat == scores.followed;
    const client::Place place = scores.roster.place_at(seat);
    seats.push_back(
        {{row_mark(false, own),
          {fitted(names[seat], kScoreboardNameCells), {seat_colours(stage, seat).main, colour::kNone, own}},
          figures_text(figures[seat], own),
          {"  " + fitted(favourite_victim(scores.world, names, seat), kScoreboardNameCells) + " "},
          presence(place)},
         importance_of(own, place.occupant == client::Occupant::Bot)});
  }
  Panel panel{.title = fmt::format("{}, {} rules", scores.roster.mission, scores.roster.rules)};
  if (Line teams = team_scores(scores.roster, scores.board); !teams.empty())
    panel.lines.push_back(std::move(teams));
  std::ranges::move(table(figures_heading(2 + kScoreboardNameCells, "  most downed"), std::move(seats),
                          rows - static_cast<int>(panel.lines.size())),
                    std::back_inserter(panel.lines));
  return panel;
}

Panel result_panel(const RoundResult& result, Size room) {
  const std::vector<v1::PlayerScore> players = players_of(result);
  Panel panel{.title = result_title(result, players)};
  if (Line teams = team_scores(result.roster, result.outcome.scoreboard.get()); !teams.empty())
    panel.lines.push_back(std::move(teams));
  const std::vector<std::string> replay = wrapped(result.replay, room.columns);
  const int count = room.rows - static_cast<int>(panel.lines.size() + replay.size());
  std::vector<Line> tables = players_table(result, players, count);
  if (room.columns >= kResultTableCells + kLeagueTableCells)
    tables = side_by_side(tables, kResultTableCells, league_table(result, count));
  else if (const int left = count - static_cast<int>(tables.size()); left >= 3)
    std::ranges::move(league_table(result, left), std::back_inserter(tables));
  std::ranges::move(tables, std::back_inserter(panel.lines));
  for (const std::string& piece : replay) panel.lines.push_back({{piece, {colour::kDim}}});
  return panel;
}

}  // namespace sortie::terminal
