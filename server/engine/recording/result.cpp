#include "recording/result.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "codec/event.h"
#include "codec/phrases.h"
#include "codec/scoreboard.h"
#include "codec/teams.h"
#include "recording/reader.h"
#include "sim/mission/validate.h"
#include "sortie/v1/recording.pb.h"
#include "text/text.h"

namespace sortie::recording {
namespace {

struct Team {
  int number = 0;
  sim::SeatSet seats;
  std::string name;
  std::int64_t score = 0;   // As the rules count it.
  std::int64_t earned = 0;  // The same, but for a team of one pilot only what that pilot scored.
  bool flown = false;       // By somebody who has not moved to another.
  bool present = false;     // At the end.
};

// The best first.
std::vector<Team> teams_of(const sim::Stage& stage, const Ledger& ledger, const v1::Scoreboard& board) {
  std::vector<Team> teams;
  for (int first = 0; first < stage.seats(); ++first) {
    if (*stage.teammates[first].begin() != first) continue;
    Team team{.number = stage.setup.berths[first].team, .seats = stage.teammates[first]};
    team.present = !(team.seats & ledger.taken()).empty();
    // Under Sopwith's scoring every seat of a side holds the side's whole score.
    for (const int seat : stage.on(sim::Switch::PointsToOpponent) ? sim::SeatSet::of(first) : team.seats)
      team.score += board.standings(seat).score();
    for (const int seat : team.seats) {
      const Player* const last = ledger.holder(seat);
      team.flown |= last != nullptr && last->ticks > 0 && team.seats.contains(last->seat);
    }
    const bool alone = team.seats.size() == 1;
    team.name = alone && !codec::has_teams(stage) ? codec::seat_name(first, ledger.names())
                                                  : codec::team_style(team.number).name;
    team.earned = alone && team.flown ? ledger.holder(first)->totals.score : team.score;
    teams.push_back(std::move(team));
  }
  std::ranges::sort(teams, {}, [](const Team& team) { return std::pair(-team.earned, team.number); });
  return teams;
}

bool is_on_points(v1::Ending ending) { return ending == v1::ENDING_TIME_LIMIT || ending == v1::ENDING_SCORE; }

// The seats of the best team that is still there. A tie is a draw, unless the rules gave it to all who tie.
sim::SeatSet best_on_points(const std::vector<Team>& teams, sim::SeatSet by_rules) {
  const auto best = std::ranges::find_if(teams, &Team::present);
  sim::SeatSet leaders;
  for (const Team& team : teams)
    if (team.present && team.earned == best->earned) leaders |= team.seats;
  return best != teams.end() && (leaders == best->seats || (leaders - by_rules).empty()) ? leaders
                                                                                         : sim::SeatSet{};
}

// The seats of the winning teams, taken or not.
sim::SeatSet winning_seats(const std::vector<Team>& teams, const Ledger& ledger, v1::Ending ending,
                           sim::SeatSet by_rules) {
  if (is_on_points(ending)) return best_on_points(teams, by_rules);
  sim::SeatSet confirmed;
  std::vector<sim::SeatSet> outlasting;
  for (const Team& team : teams) {
    if (team.present) confirmed |= team.seats & by_rules;
    if (team.present && !(team.seats & ledger.survivors()).empty()) outlasting.push_back(team.seats);
  }
  // A pilot who practises alone, and is beaten by an empty seat, has not won.
  if (!confirmed.empty() || by_rules.empty() || std::ranges::count_if(teams, &Team::flown) < 2)
    return confirmed;
  if (ending != v1::ENDING_SURVIVAL) return best_on_points(teams, {});
  return outlasting.size() == 1 ? outlasting[0] : sim::SeatSet{};
}

// Empty for the endings that are about points or lives.
std::string_view feat_of(v1::Ending ending) {
  if (ending == v1::ENDING_TARGETS) return "by destroying the enemy's targets";
  if (ending == v1::ENDING_OBJECTIVE) return "by meeting the objective";
  return ending == v1::ENDING_DEFEAT ? "as the others fail" : "";
}

std::string summary_of(const std::vector<Team>& teams, v1::Ending ending, sim::SeatSet winners,
                       sim::SeatSet by_rules) {
  const auto has_won = [&](const Team& team) { return !(team.seats & winners).empty(); };
  const auto has_left = [](const Team& team) { return team.flown && !team.present; };
  const auto rival =
      std::ranges::find_if(teams, [&](const Team& team) { return team.present && !has_won(team); });
  const std::string_view when = ending == v1::ENDING_TIME_LIMIT ? "on time" : "at the score limit";
  if (winners.empty()) {
    if (ending == v1::ENDING_DEFEAT && by_rules.empty()) return "The mission is lost";
    if (rival == teams.end() || std::ranges::count_if(teams, &Team::flown) < 2) return "Nobody wins";
    return is_on_points(ending) ? fmt::format("A draw, {} all {}", codec::points_text(rival->earned), when)
                                : "A draw";
  }

  std::vector<std::string> names;
  for (const Team& team : teams)
    if (has_won(team)) names.push_back(team.name);
  const std::string who = codec::joined_with_and(names) + (names.size() == 1 ? " wins" : " win");
  const std::string own = codec::points_text(std::ranges::find_if(teams, has_won)->earned);
  const std::string margin =
      rival == teams.end() ? "with " + own : fmt::format("{} to {}", own, codec::points_text(rival->earned));
  const std::string_view feat = feat_of(ending);
  if (!feat.empty() && !(winners & by_rules).empty()) return fmt::format("{} {}, {}", who, feat, margin);
  if (!feat.empty() || (rival == teams.end() && std::ranges::any_of(teams, has_left)))
    return who + " by forfeit";
  if (is_on_points(ending)) return fmt::format("{} {} {}", who, margin, when);
  return fmt::format("{} by outlasting the others, {}", who, margin);
}

// A win that is not on a pilot's own points goes only to those who have flown a fair part of the match.
bool shares_win(const Player& player, const sim::Stage& stage, const Ledger& ledger, v1::Ending ending) {
  constexpr std::uint64_t kLeastShare = 4;  // A quarter of the longest that anyone flew.
  if (is_on_points(ending) && stage.teammates[player.seat].size() == 1) return true;
  return std::ranges::all_of(ledger.players(),
                             [&](const Player& other) { return kLeastShare * player.ticks >= other.ticks; });
}

void add_players(const sim::Stage& stage, const Ledger& ledger, sim::SeatSet winners, v1::Scoreboard& board) {
  std::vector<const Player*> ranked;
  for (const Player& player : ledger.players()) ranked.push_back(&player);
  std::ranges::sort(ranked, {},
                    [](const Player* player) { return std::pair(-player->totals.score, player); });
  for (const Player* const each : ranked) {
    const Player& player = *each;
    v1::PlayerScore& row = *board.add_players();
    encode(player, row);
    if (player.name.empty()) row.set_name(codec::seat_name(player.seat, {}));
    row.set_team(stage.setup.berths[player.seat].team);
    const bool seated = ledger.taken().contains(player.seat) && ledger.holder(player.seat) == &player;
    if (!seated) row.clear_seat();
    row.set_winner(seated && winners.contains(player.seat) &&
                   shares_win(player, stage, ledger, board.ending()));
  }
  if (ledger.others() != Totals{}) {
    v1::PlayerScore& row = *board.add_players();
    encode(Player{.name = "others", .totals = ledger.others()}, row);
    row.clear_seat();
  }
}

// `board` has a standing for each seat, with the simulation's winners.
v1::Scoreboard with_people(v1::Scoreboard board, const sim::Stage& stage, const Ledger& ledger) {
  sim::SeatSet by_rules;
  for (int seat = 0; seat < stage.seats(); ++seat)
    if (board.standings(seat).winner()) by_rules |= sim::SeatSet::of(seat);
  const std::vector<Team> teams = teams_of(stage, ledger, board);
  const sim::SeatSet winners = winning_seats(teams, ledger, board.ending(), by_rules);

  for (int seat = 0; seat < stage.seats(); ++seat)
    board.mutable_standings(seat)->set_winner((winners & ledger.taken()).contains(seat));
  add_players(stage, ledger, winners, board);
  for (const Team& team : teams) {
    v1::TeamScore& row = *board.add_teams();
    row.set_team(team.number);
    row.set_name(team.name);
    row.set_score(team.score);
    row.set_winner(!(team.seats & winners).empty());
  }
  if (board.ending() != v1::ENDING_NONE)
    board.set_summary(summary_of(teams, board.ending(), winners, by_rules));
  return board;
}

}  // namespace

v1::Scoreboard make_scoreboard(const sim::World& world, const Lineup& lineup, const Ledger& ledger) {
  v1::Scoreboard board;
  codec::encode_scoreboard(world, lineup.names, lineup.late_ticks, board);
  return with_people(std::move(board), *world.stage, ledger);
}

v1::Scoreboard make_scoreboard(Playback& playback) {
  const Ledger& ledger = playback.ledger();
  return make_scoreboard(playback.world(), playback.lineup(), ledger);
}

v1::Scoreboard read_result(Playback& playback) {
  const sim::Stage& stage = *playback.world().stage;
  try {
    v1::RecordedResult result;
    const Reader& reader = playback.reader();
    if (reader.index().result && !playback.flaw())
      unpack(reader.chunks().read(reader.index().result->offset), result);
    const v1::Scoreboard& claimed = result.scoreboard();
    if (result.has_ledger() && claimed.standings_size() == stage.seats() && claimed.players().empty() &&
        claimed.teams().empty()) {
      return with_people(claimed, stage, Ledger(playback.world(), result.ledger()));
    }
  } catch (const BadChunk&) {          // NOLINT(bugprone-empty-catch): playing it names the flaw.
  } catch (const sim::InvalidData&) {  // NOLINT(bugprone-empty-catch)
  }
  playback.seek_to_end();
  return make_scoreboard(playback);
}

}  // namespace sortie::recording
