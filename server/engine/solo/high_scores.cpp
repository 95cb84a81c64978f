#include "solo/high_scores.h"

#include <algorithm>
#include <charconv>
#include <stdexcept>
#include <tuple>
#include <utility>

#include <fmt/format.h>

namespace sortie::solo {
namespace {

constexpr std::string_view kHeading = "# name score medals ribbons level game\n";
constexpr std::string_view kNobody = "---";
constexpr std::string_view kBlanks = " \t\r\xEF\xBB\xBF";  // with a byte-order mark

std::string_view take_word(std::string_view& line) {
  line.remove_prefix(std::min(line.find_first_not_of(kBlanks), line.size()));
  const std::string_view word = line.substr(0, line.find_first_of(kBlanks));
  line.remove_prefix(word.size());
  return word;
}

bool take_number(std::string_view& line, auto& number) {
  const std::string_view word = take_word(line);
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  return error == std::errc{} && end == word.data() + word.size();
}

}  // namespace

bool HighScore::was_played() const { return name != kNobody; }

std::string initials(std::string_view name) {
  std::string kept;
  for (const char each : name) {
    const char capital = each >= 'a' && each <= 'z' ? static_cast<char>(each - 'a' + 'A') : each;
    const bool allowed = (capital >= 'A' && capital <= 'Z') || (capital >= '0' && capital <= '9');
    if (allowed && kept.size() < kMaxInitials) kept += capital;
  }
  return kept;
}

HighScores::HighScores() {
  for (int score = 6500; score >= 2000; score -= 500)
    entries_.push_back({.name = std::string(kNobody), .score = score});
}

HighScores::HighScores(std::string_view text) : HighScores() {
  for (int number = 1; !text.empty(); ++number) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    HighScore entry{.name = std::string(take_word(line))};
    if (entry.name.empty() || entry.name.starts_with('#')) continue;
    if (!take_number(line, entry.score) || !take_number(line, entry.medals) ||
        !take_number(line, entry.ribbons) || !take_number(line, entry.level) ||
        !take_number(line, entry.game) || !take_word(line).empty()) {
      throw std::invalid_argument(fmt::format("line {} is not a name and five whole numbers", number));
    }
    add(std::move(entry));
  }
}

// The older entry wins a tie.
std::optional<int> HighScores::place_for(const HighScore& entry) const {
  const auto rank = [](const HighScore& of) { return std::tuple(of.score, of.medals, of.ribbons); };
  const auto beaten =
      std::ranges::find_if(entries_, [&](const HighScore& old) { return rank(entry) > rank(old); });
  return beaten == entries_.end() ? std::nullopt : std::optional(static_cast<int>(beaten - entries_.begin()));
}

std::optional<HighScore> HighScores::add(HighScore entry) {
  entry.name = initials(entry.name);
  const std::optional<int> place = place_for(entry);
  if (entry.name.empty() || !place) return std::nullopt;
  entries_.insert(entries_.begin() + *place, std::move(entry));
  HighScore last = std::move(entries_.back());
  entries_.pop_back();
  return last;
}

std::string HighScores::text() const {
  std::string text(kHeading);
  for (const HighScore& entry : entries_) {
    if (!entry.was_played()) continue;
    text += fmt::format("{} {} {} {} {} {}\n", entry.name, entry.score, entry.medals, entry.ribbons,
                        entry.level, entry.game);
  }
  return text;
}

}  // namespace sortie::solo
