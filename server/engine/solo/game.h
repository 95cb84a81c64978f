// The solo game from level to level. Whoever shows it plays each level's world, and tells it of every tick.
#pragma once

#include <optional>
#include <string>

#include "solo/career.h"
#include "solo/high_scores.h"
#include "solo/level.h"

namespace sortie::solo {

class Game {
 public:
  // It starts at the mission's own level.
  Game(sim::Mission mission, const Options& options);

  // The present level before its first tick. Throws sim::InvalidData.
  [[nodiscard]] sim::World opening_world() const;
  // For the level's recording.
  [[nodiscard]] recording::Label label() const;
  [[nodiscard]] static recording::Lineup lineup(const sim::World& world, const std::string& player);

  void observe(const sim::World& world, const sim::Events& events) { career_.observe(world, events); }
  // Once the level is won.
  void next_level() { ++level_; }

  [[nodiscard]] const Options& options() const { return options_; }
  [[nodiscard]] int level() const { return level_; }
  [[nodiscard]] const Career& career() const { return career_; }
  // Only games against the computer on the standard mission, with nothing changed, earn high scores.
  [[nodiscard]] bool is_ranked(const sim::Mission& standard) const;
  // With no name yet.
  [[nodiscard]] HighScore high_score() const;

 private:
  sim::Mission mission_;
  Options options_;
  int level_;
  Career career_;
};

// The level that Game::label gave a recording. Empty for any other recording.
std::optional<int> level_of(const recording::Label& label);

}  // namespace sortie::solo
