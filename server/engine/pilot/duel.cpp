#include "pilot/duel.h"

#include "sim/step.h"

namespace sortie::pilot {
namespace {

// The records by seat, with no wins in them.
std::array<DuelRecord, 2> fight_duel(sim::World world, std::array<Skill, 2> skills) {
  std::array<DuelRecord, 2> records;
  sim::Scratch scratch;
  sim::Events events;
  while (!world.over() && std::max(world.seats[0].deaths, world.seats[1].deaths) < kDuelLives) {
    const std::array was_alive{sim::is_alive(world.plane_of(0)), sim::is_alive(world.plane_of(1))};
    const std::array inputs{fly(world, 0, skills[0]), fly(world, 1, skills[1])};
    sim::step(world, inputs, {}, scratch, events);
    for (int seat = 0; seat < 2; ++seat) {
      records[seat].crashes += was_alive[seat] && world.plane_of(seat).status == sim::Status::Crashed ? 1 : 0;
      records[seat].deaths = world.seats[seat].deaths;
    }
  }
  return records;
}

void add_duel(DuelRecord& total, const DuelRecord& own, const DuelRecord& other) {
  total.wins += own.deaths < other.deaths ? 1 : 0;
  total.deaths += own.deaths;
  total.crashes += own.crashes;
}

}  // namespace

DuelSeries fight_duels(sim::Mission mission, sim::Ruleset rules, Skill first, Skill second, int duels,
                       std::uint64_t first_seed) {
  sim::Game& game = mission.game;
  game.mode = sim::Mode::FreeForAll;
  game.goal = sim::Goal::Score;
  game.score_limit = 0;
  game.lives = 0;
  game.time_limit = kDuelTicks;
  game.seeded_start = true;

  const auto stage = sim::make_stage(sim::make_setup(std::move(mission), rules, 2, first_seed));
  DuelSeries series;
  for (int duel = 0; duel < duels; ++duel) {
    const int first_seat = duel % 2;
    const auto records = fight_duel(sim::make_world(sim::with_seed(*stage, first_seed + duel / 2)),
                                    first_seat == 0 ? std::array{first, second} : std::array{second, first});
    series.first_seat_wins += records[0].deaths < records[1].deaths ? 1 : 0;
    add_duel(series.first, records[first_seat], records[1 - first_seat]);
    add_duel(series.second, records[1 - first_seat], records[first_seat]);
  }
  series.draws = duels - series.first.wins - series.second.wins;
  return series;
}

}  // namespace sortie::pilot
