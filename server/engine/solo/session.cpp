#include "solo/session.h"

#include <utility>

namespace sortie::solo {

Session::Session(Game game, std::string player, std::int64_t started)
    : game_(std::move(game)), player_(std::move(player)), started_(started) {
  start_level();
}

void Session::start_level() {
  client::PracticeOptions options{.start = game_.opening_world(), .seat = kPlayer, .label = game_.label()};
  options.lineup = Game::lineup(options.start, player_);
  options.label.started = started_;
  options.others = [skill = game_.options().enemies](const sim::World& world, recording::TickInputs& tick) {
    fly_enemies(world, skill, tick);
  };
  level_.emplace(std::move(options));
}

void Session::step(sim::Input keys) {
  level_->step(keys);
  game_.observe(world(), events());
}

v1::Scoreboard Session::scoreboard() const {
  const v1::Scoreboard level = level_->scoreboard();
  v1::Scoreboard board;
  for (const v1::PlayerScore& player : level.players()) {
    if (player.bot()) continue;
    v1::PlayerScore& row = *board.add_players() = player;
    row.set_score(game_.career().score());
  }
  return board;
}

void Session::next_level() {
  won_[game_.level()] = recording();
  game_.next_level();
  start_level();
}

LevelRecordings Session::recordings() {
  LevelRecordings all = won_;
  all[game_.level()] = recording();
  return all;
}

}  // namespace sortie::solo
