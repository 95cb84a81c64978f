#include "codec/league.h"

#include <algorithm>
#include <set>
#include <string_view>
#include <tuple>
#include <vector>

#include <fmt/format.h>

#include "codec/phrases.h"
#include "codec/teams.h"
#include "sortie/v1/world.pb.h"
#include "text/text.h"

namespace sortie::codec {
namespace {

v1::League::Row& row_of(v1::League& league, const v1::PlayerScore& player) {
  for (v1::League::Row& row : *league.mutable_players()) {
    const bool same_name = row.name() == player.name() && row.bot() == player.bot();
    if (row.id() == player.id() && (!player.id().empty() || same_name)) return row;
  }
  return *league.add_players();
}

// An id is plain text too, unless it happens to read as a number such as 12e34.
bool reads_as_text(std::string_view cell) {
  if (cell.empty()) return true;
  const char first = text::lower_case(cell.substr(0, 1))[0];
  const bool full_width =
      cell.starts_with("\xef\xbc");  // Some spreadsheets take these signs for "=" and "+".
  const bool letter =
      (first >= 'a' && first <= 'z') || (static_cast<unsigned char>(first) >= 0x80 && !full_width);
  return letter || (cell.find_first_not_of("0123456789abcdef") == std::string_view::npos &&
                    cell.find_first_of("abcdf") != std::string_view::npos);
}

std::string csv_cell(const std::string& value) {
  const std::string shown = text::printable(value);
  std::string cell = reads_as_text(shown) ? "\"" : "\"'";
  for (const char each : shown) cell.append(each == '"' ? 2 : 1, each);
  return cell + '"';
}

}  // namespace

void add_match(v1::League& league, const v1::Scoreboard& board) {
  league.set_matches(league.matches() + 1);
  // Two of one name and no id share a row, and still make one match and one win.
  std::set<const v1::League::Row*> flew;
  std::set<const v1::League::Row*> won;
  for (const v1::PlayerScore& player : board.players()) {
    if (player.ticks() == 0) continue;
    v1::League::Row& row = row_of(league, player);
    row.set_name(player.name());
    row.set_id(player.id());
    row.set_bot(player.bot());
    if (flew.insert(&row).second) row.set_matches(row.matches() + 1);
    if (player.winner() && won.insert(&row).second) row.set_wins(row.wins() + 1);
    row.set_score(row.score() + player.score());
    row.set_kills(row.kills() + player.kills());
    row.set_deaths(row.deaths() + player.deaths());
  }
  std::sort(league.mutable_players()->begin(), league.mutable_players()->end(),
            [](const v1::League::Row& a, const v1::League::Row& b) {
              return std::forward_as_tuple(b.wins(), b.score(), a.name(), a.id(), a.bot()) <
                     std::forward_as_tuple(a.wins(), a.score(), b.name(), b.id(), b.bot());
            });
}

std::string league_text(const v1::League& league) {
  Table table{{"", "name", "matches", "wins", "score", "kills", "deaths", "id"}};
  for (const v1::League::Row& row : league.players()) {
    table.push_back({std::to_string(table.size()), text::printable(row.name()), std::to_string(row.matches()),
                     std::to_string(row.wins()), points_text(row.score()), std::to_string(row.kills()),
                     std::to_string(row.deaths()), row.bot() ? "bot" : text::printable(row.id())});
  }
  return fmt::format("Standings after {} match{}\n{}", league.matches(), league.matches() == 1 ? "" : "es",
                     table_text(table, "><>>>>><"));
}

Json league_json(const v1::League& league) {
  Json players = Json::array();
  for (const v1::League::Row& row : league.players()) {
    players.push_back({{"name", row.name()},
                       {"id", row.id()},
                       {"bot", row.bot()},
                       {"matches", row.matches()},
                       {"wins", row.wins()},
                       {"score", row.score()},
                       {"kills", row.kills()},
                       {"deaths", row.deaths()}});
  }
  return {{"matches", league.matches()}, {"players", players}};
}

std::string league_csv(const v1::League& league) {
  std::string csv = "name,id,matches,wins,score,kills,deaths,bot\r\n";
  for (const v1::League::Row& row : league.players()) {
    csv += fmt::format("{},{},{},{},{},{},{},{}\r\n", csv_cell(row.name()), csv_cell(row.id()), row.matches(),
                       row.wins(), row.score(), row.kills(), row.deaths(), row.bot());
  }
  return csv;
}

}  // namespace sortie::codec
