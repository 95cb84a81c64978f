// The solo game's table of ten high scores, and the text that it is kept as.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sortie::solo {

inline constexpr int kMaxInitials = 3;

struct HighScore {
  std::string name;
  std::int64_t score = 0;
  int medals = 0;
  int ribbons = 0;
  int level = 0;           // the last that was played
  std::uint64_t game = 0;  // names its recordings

  // False for the entries that a new table starts with.
  [[nodiscard]] bool was_played() const;
  bool operator==(const HighScore&) const = default;
};

// The first three letters and digits, in capitals.
std::string initials(std::string_view name);

class HighScores {
 public:
  HighScores();
  // Reads what `text()` wrote. Throws std::invalid_argument, naming the line.
  explicit HighScores(std::string_view text);

  // Best first.
  [[nodiscard]] std::span<const HighScore> entries() const { return entries_; }
  // The index that it would get. Empty if it is not good enough.
  [[nodiscard]] std::optional<int> place_for(const HighScore& entry) const;
  // Returns the entry that no longer fits. An entry with no initials is not added.
  std::optional<HighScore> add(HighScore entry);

  [[nodiscard]] std::string text() const;

 private:
  std::vector<HighScore> entries_;
};

}  // namespace sortie::solo
