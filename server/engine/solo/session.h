// A person's solo game, as the terminal and the page fly it. Each level is recorded in memory.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "client/practice.h"
#include "solo/game.h"

namespace sortie::solo {

// The bytes of each level's recording, by level.
using LevelRecordings = std::map<int, std::string>;

class Session final : public client::LocalGame {
 public:
  // `started` is Unix time. Throws sim::InvalidData.
  Session(Game game, std::string player, std::int64_t started);

  void step(sim::Input keys) override;
  std::vector<sim::Input> next_inputs(sim::Input keys) override { return level_->next_inputs(keys); }

  [[nodiscard]] const sim::World& world() const override { return level_->world(); }
  [[nodiscard]] const sim::Events& events() const override { return level_->events(); }
  [[nodiscard]] int seat() const override { return kPlayer; }
  [[nodiscard]] std::vector<std::string> names() const override { return level_->names(); }
  // The player alone, with the score of all levels.
  [[nodiscard]] v1::Scoreboard scoreboard() const override;
  // Of the present level.
  std::string recording() override { return level_->recording(); }

  [[nodiscard]] const Game& game() const { return game_; }
  // Once the level is won.
  void next_level();
  // With the present level's so far.
  LevelRecordings recordings();

 private:
  void start_level();

  Game game_;
  std::string player_;
  std::int64_t started_;
  std::optional<client::Practice> level_;
  LevelRecordings won_;
};

}  // namespace sortie::solo
