// Measures one pilot against another, over many seeded duels. Whoever has lost fewer planes when one has lost
// kDuelLives, or after kDuelTicks, wins.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "pilot/pilot.h"

namespace sortie::pilot {

inline constexpr int kDuelLives = 5;
inline constexpr int kDuelTicks = 6000;

struct DuelRecord {
  int wins = 0;
  int deaths = 0;
  // Deaths by flying a plane that was still alive into the ground or a wall.
  int crashes = 0;
  int forfeits = 0;  // Duels lost by a program that crashed or hung.
};

// One duel, by seat, as it is played.
class DuelReferee {
 public:
  // After each tick.
  void observe(const sim::World& world);
  void forfeit(int seat) { records_[seat].forfeits = 1; }

  [[nodiscard]] const DuelRecord& record(int seat) const { return records_[seat]; }
  // None for a draw.
  [[nodiscard]] std::optional<int> winner() const;

 private:
  std::array<DuelRecord, 2> records_;
  std::array<bool, 2> alive_{true, true};
};

struct DuelSeries {
  DuelRecord first;
  DuelRecord second;
  int draws = 0;
  // By whichever of the two flew it. Between equals, this shows whether the seat is an advantage.
  int first_seat_wins = 0;

  void add(const DuelReferee& duel, int first_seat);
};

struct Duel {
  sim::World start;
  int first_seat = 0;  // That of the first pilot.
};

// For `nth_duel`: two seats with seeded starts. Throws sim::InvalidData.
std::shared_ptr<const sim::Stage> make_duel_stage(sim::Mission mission, sim::Ruleset rules,
                                                  std::uint64_t first_seed);

// Each seed is flown twice, with the seats swapped.
Duel nth_duel(const sim::Stage& stage, std::uint32_t number);

// Adds each tick's keys to `played`, unless that is null.
DuelReferee fight_duel(Duel duel, Skill first, Skill second,
                       std::vector<std::vector<sim::Input>>* played = nullptr);

// Wilson's 95% confidence interval for the share of duels won.
std::pair<double, double> win_interval(std::uint32_t wins, std::uint32_t duels);

}  // namespace sortie::pilot
