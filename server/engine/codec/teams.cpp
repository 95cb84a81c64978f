#include "codec/teams.h"

#include <algorithm>
#include <array>
#include <set>
#include <stdexcept>
#include <vector>

#include <fmt/format.h>

#include "sortie/v1/wire.pb.h"
#include "text/text.h"

namespace sortie::codec {
namespace {

constexpr std::size_t kMaxWaysToWin = 2;

std::string minutes_text(int ticks) {
  const int seconds = ticks / (1000 / sim::kTickMilliseconds);
  return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

std::string way_to_win(const sim::Trigger& trigger) {
  const std::string things = trigger.group.empty() ? trigger.kind : trigger.group;
  switch (trigger.on) {
    case sim::Condition::Count:
      return fmt::format("first to {} {}", points_text(trigger.value), trigger.counter);
    case sim::Condition::Time:
      return "hold out for " + minutes_text(trigger.ticks);
    case sim::Condition::Enter:
      return trigger.carrying.empty() && things.empty()
                 ? "reach the " + trigger.zone
                 : fmt::format("get the {} to the {}", things.empty() ? trigger.carrying : things,
                               trigger.zone);
    case sim::Condition::Hold:
      return fmt::format("hold the {} for {}", trigger.zone, minutes_text(trigger.ticks));
    default:
      return fmt::format("{} the {}", name_of(trigger.on), things);
  }
}

}  // namespace

bool has_teams(const sim::Stage& stage) { return stage.game().mode != sim::Mode::FreeForAll; }

TeamStyle team_style(int team) {
  static const auto kStyles = std::to_array<TeamStyle>({{"Blue", 0x35d0e6, "●"},
                                                        {"Red", 0xff5468, "▲"},
                                                        {"Green", 0x8fe04a, "■"},
                                                        {"Purple", 0xd98bff, "◆"},
                                                        {"Orange", 0xffb03a, "★"},
                                                        {"Indigo", 0x7c9dff, "▼"},
                                                        {"Pink", 0xff8fc2, "✚"},
                                                        {"Teal", 0x3fe0a8, "○"}});
  const std::size_t index = std::max(team, 1) - 1;
  TeamStyle style = kStyles[index % kStyles.size()];
  if (index >= kStyles.size()) style.name += fmt::format(" {}", index / kStyles.size() + 1);
  return style;
}

std::size_t find_team(std::span<const std::string> names, std::string_view name) {
  if (names.empty()) throw std::invalid_argument("this match has no teams");
  for (std::size_t index = 0; index < names.size(); ++index)
    if (text::equal_ignoring_case(names[index], name)) return index;
  throw std::invalid_argument(
      fmt::format("there is no team {}; there are {}", text::quote(name), fmt::join(names, ", ")));
}

void add_teams(const sim::Stage& stage, v1::Roster& out) {
  if (!has_teams(stage)) return;
  std::set<int> numbers;
  for (const sim::Berth& berth : stage.setup.berths) numbers.insert(berth.team);
  for (const int number : numbers) {
    const TeamStyle style = team_style(number);
    v1::Team& team = *out.add_teams();
    team.set_team(number);
    team.set_name(style.name);
    team.set_colour(style.colour);
    team.set_emblem(std::string(style.emblem));
  }
}

std::string goal_text(const sim::Stage& stage) {
  const sim::Game& game = stage.game();
  std::vector<std::string> ways;
  for (const sim::StagedTrigger& trigger : stage.objectives.triggers) {
    const bool wins =
        std::ranges::find(trigger.then, sim::Verb::Win, &sim::Action::verb) != trigger.then.end();
    if (wins && ways.size() < kMaxWaysToWin && std::ranges::count(ways, way_to_win(trigger)) == 0)
      ways.push_back(way_to_win(trigger));
  }
  const int lives = stage.loadouts[0].lives;
  const bool same_lives = std::ranges::count(stage.loadouts, lives, &sim::Loadout::lives) == stage.seats();
  if (game.goal == sim::Goal::Targets) ways.emplace_back("destroy the enemy's targets");
  if (game.goal == sim::Goal::Survival) ways.emplace_back("outlast the others");
  if (game.score_limit > 0) ways.push_back(fmt::format("first to {} points", points_text(game.score_limit)));
  if (game.time_limit > 0) ways.push_back("most points after " + minutes_text(game.time_limit));
  if (ways.empty())
    ways.emplace_back(lives > 0 && same_lives ? "outlast the others" : "score points, with no limit");
  std::string goal = fmt::format("{}", fmt::join(ways, ", or "));
  goal[0] += 'A' - 'a';
  if (lives > 0 && same_lives) goal += fmt::format("; {} {} each", lives, lives == 1 ? "life" : "lives");
  return text::printable(goal);
}

std::string points_text(std::int64_t points) {
  std::string text = std::to_string(points);
  const std::ptrdiff_t sign = points < 0 ? 1 : 0;
  for (std::ptrdiff_t at = std::ssize(text) - 3; at > sign; at -= 3) text.insert(at, ",");
  return text;
}

}  // namespace sortie::codec
