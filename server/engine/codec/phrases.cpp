#include "codec/phrases.h"

#include <algorithm>

#include <fmt/format.h>

#include "sortie/v1/world.pb.h"

namespace sortie::codec {

std::string joined_with_and(const std::vector<std::string>& items) {
  if (items.size() < 2) return items.empty() ? "" : items[0];
  return fmt::format("{} and {}", fmt::join(items.begin(), items.end() - 1, ", "), items.back());
}

std::string outcome_phrase(int ending, const std::vector<std::string>& winners) {
  if (winners.empty() && ending == v1::ENDING_DEFEAT) return "the mission is lost";
  if (winners.empty()) return ending == v1::ENDING_TIME_LIMIT ? "a draw at the time limit" : "a draw";
  std::string who = joined_with_and(winners) + (winners.size() == 1 ? " wins" : " win");
  switch (ending) {
    case v1::ENDING_TARGETS:
      return who + " by destroying the enemy's targets";
    case v1::ENDING_SCORE:
      return who + " by reaching the score limit";
    case v1::ENDING_SURVIVAL:
      return who + " by outlasting the others";
    case v1::ENDING_TIME_LIMIT:
      return who + " on points at the time limit";
    case v1::ENDING_OBJECTIVE:
      return who + " by meeting the objective";
    default:
      return who;
  }
}

std::string table_text(const Table& table, std::string_view alignment) {
  // Padding a cell out shows how many columns of a terminal fmt takes it to fill.
  const auto width_of = [](const std::string& cell) {
    return 2 * cell.size() - fmt::formatted_size("{:<{}}", cell, cell.size());
  };
  std::vector<std::size_t> widths(alignment.size());
  for (const auto& row : table)
    for (std::size_t column = 0; column < row.size(); ++column)
      widths[column] = std::max(widths[column], width_of(row[column]));
  std::string text;
  for (const auto& row : table) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string padding(widths[column] - width_of(row[column]), ' ');
      text += (alignment[column] == '<' ? row[column] + padding : padding + row[column]) + "  ";
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

}  // namespace sortie::codec
