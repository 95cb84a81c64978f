#include "pilot/duel.h"

#include <algorithm>
#include <cmath>

#include "sim/step.h"

namespace sortie::pilot {

void DuelReferee::observe(const sim::World& world) {
  for (int seat = 0; seat < 2; ++seat) {
    const sim::Thing& plane = world.plane_of(seat);
    const bool was_alive = std::exchange(alive_[seat], sim::is_alive(plane));
    records_[seat].crashes += was_alive && plane.status == sim::Status::Crashed ? 1 : 0;
    records_[seat].deaths = world.seats[seat].deaths;
  }
}

std::optional<int> DuelReferee::winner() const {
  const auto losses = [&](int seat) { return std::pair(records_[seat].forfeits, records_[seat].deaths); };
  if (losses(0) == losses(1)) return std::nullopt;
  return losses(0) < losses(1) ? 0 : 1;
}

void DuelSeries::add(const DuelReferee& duel, int first_seat) {
  for (int seat = 0; seat < 2; ++seat) {
    DuelRecord& total = seat == first_seat ? first : second;
    total.wins += duel.winner() == seat ? 1 : 0;
    total.deaths += duel.record(seat).deaths;
    total.crashes += duel.record(seat).crashes;
    total.forfeits += duel.record(seat).forfeits;
  }
  draws += duel.winner() ? 0 : 1;
  first_seat_wins += duel.winner() == 0 ? 1 : 0;
}

std::shared_ptr<const sim::Stage> make_duel_stage(sim::Mission mission, sim::Ruleset rules,
                                                  std::uint64_t first_seed) {
  sim::Game& game = mission.game;
  game.mode = sim::Mode::FreeForAll;
  game.goal = sim::Goal::Score;
  game.score_limit = 0;
  game.lives = kDuelLives;
  game.time_limit = kDuelTicks;
  game.seeded_start = true;
  return sim::make_stage(sim::make_setup(std::move(mission), rules, 2, first_seed));
}

Duel nth_duel(const sim::Stage& stage, std::uint32_t number) {
  return {sim::make_world(sim::with_seed(stage, stage.setup.seed + number / 2)),
          static_cast<int>(number % 2)};
}

DuelReferee fight_duel(Duel duel, Skill first, Skill second, std::vector<std::vector<sim::Input>>* played) {
  const auto skills = duel.first_seat == 0 ? std::array{first, second} : std::array{second, first};
  sim::World& world = duel.start;
  DuelReferee referee;
  sim::Scratch scratch;
  sim::Events events;
  while (!world.over()) {
    const std::array inputs{fly(world, 0, skills[0]), fly(world, 1, skills[1])};
    sim::step(world, inputs, {}, scratch, events);
    referee.observe(world);
    if (played != nullptr) played->emplace_back(inputs.begin(), inputs.end());
  }
  return referee;
}

std::pair<double, double> win_interval(std::uint32_t wins, std::uint32_t duels) {
  constexpr double kZ = 1.96;
  const double spread = duels == 0 ? 0 : wins * (1 - static_cast<double>(wins) / duels);
  const double centre = wins + kZ * kZ / 2;
  const double half_width = kZ * std::sqrt(spread + kZ * kZ / 4);
  const double total = duels + kZ * kZ;
  return {std::max(0.0, (centre - half_width) / total), std::min(1.0, (centre + half_width) / total)};
}

}  // namespace sortie::pilot
