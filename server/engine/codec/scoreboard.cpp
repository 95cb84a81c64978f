#include "codec/scoreboard.h"

#include <algorithm>
#include <numeric>
#include <set>

#include <fmt/format.h>

#include "codec/event.h"
#include "codec/json.h"
#include "codec/phrases.h"
#include "codec/teams.h"
#include "codec/words.h"
#include "sim/world/hash.h"
#include "sortie/v1/world.pb.h"
#include "text/text.h"

namespace sortie::codec {
namespace {

// Names that are safe to print. Those that several seats have get the seat's number.
std::vector<std::string> distinct_names(const v1::Scoreboard& board) {
  std::vector<std::string> given;
  for (const v1::Standing& standing : board.standings()) given.push_back(standing.name());
  const std::multiset<std::string> all(given.begin(), given.end());
  std::vector<std::string> names;
  for (int seat = 0; seat < std::ssize(given); ++seat) {
    const bool shared = !given[seat].empty() && all.count(given[seat]) > 1;
    names.push_back(seat_name(seat, given) + (shared ? fmt::format(" ({})", seat) : ""));
  }
  return names;
}

// Seats that tie stay in the order of their numbers.
void sort_highest_first(std::vector<int>& seats, auto&& tally) {
  std::ranges::sort(seats, std::greater{}, [&](int seat) { return std::pair(tally(seat), -seat); });
}

std::string accuracy_text(const v1::Standing& standing) {
  if (standing.shots_fired() == 0) return "-";
  return fmt::format("{:.1f}%", 100.0 * standing.shots_hit() / standing.shots_fired());
}

// "Bob x3, Cy": the most often downed first.
std::string victims_text(const v1::Standing& standing, int own_seat, const std::vector<std::string>& names) {
  constexpr int kMostShown = 4;
  std::vector<int> seats;
  for (int seat = 0; seat < std::min<int>(standing.downed_size(), std::ssize(names)); ++seat)
    if (standing.downed(seat) > 0) seats.push_back(seat);
  sort_highest_first(seats, [&](int seat) { return standing.downed(seat); });
  std::vector<std::string> victims;
  for (const int seat : seats) {
    if (victims.size() == kMostShown) {
      victims.push_back(fmt::format("{} more", seats.size() - kMostShown));
      break;
    }
    const std::string times = standing.downed(seat) > 1 ? fmt::format(" x{}", standing.downed(seat)) : "";
    victims.push_back((seat == own_seat ? "itself" : names[seat]) + times);
  }
  return fmt::format("{}", fmt::join(victims, ", "));
}

bool shares_teams(const v1::Scoreboard& board) {
  std::set<std::uint32_t> teams;
  for (const v1::Standing& standing : board.standings()) teams.insert(standing.team());
  return std::ssize(teams) < board.standings_size();
}

std::string team_name(const v1::Scoreboard& board, std::uint32_t team) {
  for (const v1::TeamScore& each : board.teams())
    if (each.team() == team) return text::printable(each.name());
  return std::to_string(team);
}

// Nothing if each seat has been one player's throughout, since the table of seats then says it all.
std::string players_table(const v1::Scoreboard& board) {
  const auto has_own_seat = [&](const v1::PlayerScore& player) {
    const auto seat = static_cast<int>(player.seat());
    return player.has_seat() && seat >= 0 && seat < board.standings_size() &&
           board.standings(seat).score() == player.score();
  };
  if (std::ranges::all_of(board.players(), has_own_seat)) return "";
  Table table{{"player", "score", "kills", "deaths", "ticks", "at the end"}};
  for (const v1::PlayerScore& player : board.players()) {
    const std::string gone = player.ticks() == 0 ? "-" : "gone";
    table.push_back({text::printable(player.name()), std::to_string(player.score()),
                     std::to_string(player.kills()), std::to_string(player.deaths()),
                     std::to_string(player.ticks()),
                     player.has_seat() ? fmt::format("seat {}", player.seat()) : gone});
  }
  return "\n" + table_text(table, "<>>>><") + "\n";
}

std::string teams_line(const v1::Scoreboard& board) {
  std::vector<std::string> scores;
  for (const v1::TeamScore& team : board.teams())
    scores.push_back(text::printable(team.name()) + " " + points_text(team.score()));
  return shares_teams(board) && !scores.empty() ? fmt::format("Teams: {}\n", fmt::join(scores, "; ")) : "";
}

// A board from an older server has neither.
void add_players_and_teams(const v1::Scoreboard& board, Json& json) {
  if (board.teams().empty()) return;
  json["players"] = Json::array();
  for (const v1::PlayerScore& player : board.players()) json["players"].push_back(player_json(player));
  for (const v1::TeamScore& team : board.teams()) {
    json["teams"].push_back(
        {{"team", team.team()}, {"name", team.name()}, {"score", team.score()}, {"winner", team.winner()}});
  }
  json["summary"] = board.summary();
}

std::string standings_table(const v1::Scoreboard& board, const std::vector<std::string>& names) {
  std::vector<int> seats(names.size());
  std::iota(seats.begin(), seats.end(), 0);
  sort_highest_first(seats, [&](int seat) { return board.standings(seat).score(); });
  std::size_t name_width = 4;
  for (const std::string& name : names) name_width = std::max(name_width, name.size());
  const bool teams = shares_teams(board);

  std::string table;
  const auto add_row = [&](const auto& seat, const auto& name, const auto& team, const auto&... tallies) {
    table += fmt::format("{:>4}  {:<{}}", seat, name, name_width);
    if (teams) table += fmt::format("  {:>6}", team);
    table += fmt::format("  {:>7}  {:>5}  {:>6}  {:>8}  {:>5}  {}", tallies...);
    table.erase(table.find_last_not_of(' ') + 1);
    table += '\n';
  };
  add_row("seat", "name", "team", "score", "kills", "deaths", "accuracy", "late", "downed");
  for (const int seat : seats) {
    const v1::Standing& standing = board.standings(seat);
    add_row(seat, names[seat], team_name(board, standing.team()), standing.score(), standing.kills(),
            standing.deaths(), accuracy_text(standing), standing.late_ticks(),
            victims_text(standing, seat, names));
  }
  return table;
}

}  // namespace

void encode_scoreboard(const sim::World& world, std::span<const std::string> names,
                       std::span<const std::uint32_t> late_ticks, v1::Scoreboard& out) {
  const int seats = world.stage->seats();
  out.Clear();
  out.set_ticks(world.tick);
  out.set_hash(sim::state_hash(world));
  out.set_ending(static_cast<v1::Ending>(world.ending));
  for (int seat = 0; seat < seats; ++seat) {
    const sim::Seat& tallies = world.seats[seat];
    v1::Standing& standing = *out.add_standings();
    if (seat < std::ssize(names)) standing.set_name(text::utf8_or_latin1(names[seat]));
    if (seat < std::ssize(late_ticks)) standing.set_late_ticks(late_ticks[seat]);
    standing.set_team(world.stage->setup.berths[seat].team);
    standing.set_winner(world.winners.contains(seat));
    standing.set_score(tallies.score);
    standing.set_kills(tallies.kills);
    standing.set_deaths(tallies.deaths);
    standing.set_shots_fired(tallies.shots_fired);
    standing.set_shots_hit(tallies.shots_hit);
    for (int victim = 0; victim < seats; ++victim) standing.add_downed(world.downings[seat * seats + victim]);
  }
}

std::string result_line(const v1::Scoreboard& board, const std::string& more) {
  Json scores = Json::array();
  Json winners = Json::array();
  Json seats = Json::array();
  for (const v1::Standing& standing : board.standings()) {
    if (standing.winner()) winners.push_back(seats.size());
    scores.push_back(standing.score());
    seats.push_back({{"name", standing.name()},
                     {"team", standing.team()},
                     {"kills", standing.kills()},
                     {"deaths", standing.deaths()},
                     {"shots_fired", standing.shots_fired()},
                     {"shots_hit", standing.shots_hit()},
                     {"downed", std::vector(standing.downed().begin(), standing.downed().end())},
                     {"late_ticks", standing.late_ticks()}});
  }
  Json json{{"ticks", board.ticks()}, {"hash", hash_text(board.hash())},
            {"scores", scores},       {"ending", word_for<sim::Ending>(board.ending())},
            {"winners", winners},     {"seats", seats}};
  add_players_and_teams(board, json);
  json.update(Json::parse(more));
  return to_line(json);
}

std::string scoreboard_text(const v1::Scoreboard& board) {
  const std::vector<std::string> names = distinct_names(board);
  std::vector<std::string> winners;
  for (int seat = 0; seat < board.standings_size(); ++seat)
    if (board.standings(seat).winner()) winners.push_back(names[seat]);
  std::string outcome = text::printable(board.summary());
  if (outcome.empty())
    outcome = board.ending() == v1::ENDING_NONE ? "undecided" : outcome_phrase(board.ending(), winners);
  return fmt::format("{}{}{}After {} ticks: {}. State hash {}.\n", standings_table(board, names),
                     players_table(board), teams_line(board), board.ticks(), outcome,
                     hash_text(board.hash()));
}

Json player_json(const v1::PlayerScore& player) {
  return {{"name", player.name()},     {"id", player.id()},       {"bot", player.bot()},
          {"team", player.team()},     {"score", player.score()}, {"kills", player.kills()},
          {"deaths", player.deaths()}, {"ticks", player.ticks()}, {"winner", player.winner()}};
}

std::string hash_text(std::uint64_t hash) { return fmt::format("{:016x}", hash); }

}  // namespace sortie::codec
