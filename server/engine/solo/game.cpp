#include "solo/game.h"

#include <charconv>
#include <utility>

#include <fmt/format.h>

namespace sortie::solo {
namespace {

constexpr const char* kLevelProperty = "solo_level";
constexpr int kHighestLevel = 1'000'000;

}  // namespace

Game::Game(sim::Mission mission, const Options& options)
    : mission_(std::move(mission)), options_(options), level_(mission_.game.level) {}

sim::World Game::opening_world() const {
  return sim::make_world(sim::make_stage(level_setup(mission_, options_, level_)));
}

recording::Label Game::label() const {
  return {.match = "solo", .properties = {{kLevelProperty, std::to_string(level_)}}};
}

recording::Lineup Game::lineup(const sim::World& world, const std::string& player) {
  recording::Lineup lineup{.names = {player}};
  while (lineup.names.size() < world.seats.size())
    lineup.names.push_back(fmt::format("enemy-{}", lineup.names.size()));
  return lineup;
}

bool Game::is_ranked(const sim::Mission& standard) const {
  return options_.enemies == Options{}.enemies &&
         level_setup(mission_, options_, 0) == level_setup(standard, {.seed = options_.seed}, 0);
}

HighScore Game::high_score() const {
  return {
      .score = career_.score(), .medals = career_.medals(), .ribbons = career_.ribbons(), .level = level_};
}

std::optional<int> level_of(const recording::Label& label) {
  const auto found = label.properties.find(kLevelProperty);
  if (found == label.properties.end()) return std::nullopt;
  const std::string& text = found->second;
  int level = -1;
  const char* end = std::from_chars(text.data(), text.data() + text.size(), level).ptr;
  const bool valid = end == text.data() + text.size() && level >= 0 && level <= kHighestLevel;
  return valid ? std::optional(level) : std::nullopt;
}

}  // namespace sortie::solo
