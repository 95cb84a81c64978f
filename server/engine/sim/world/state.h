// The part of a world that a snapshot must carry. All else can be rebuilt from it and the stage.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/world/explosion.h"
#include "sim/world/progress.h"
#include "sim/world/seat.h"
#include "sim/world/thing.h"

namespace sortie::sim {

// The last two are a trigger's doing: somebody has won, or somebody has lost.
enum class Ending : std::uint8_t { None, Targets, Score, Survival, TimeLimit, Objective, Defeat };
constexpr auto names(Ending /*tag*/) {
  return words("none", "targets", "score", "survival", "time-limit", "objective", "defeat");
}
constexpr std::uint32_t version_of(Ending ending) { return ending > Ending::TimeLimit ? 2 : 1; }

struct State {
  // The number of ticks played, which is also the number of the next.
  Tick tick = 0;
  std::uint32_t debris_seed = 0;  // used only under the chained_debris_seed switch
  std::uint32_t next_rank = 0;
  std::uint64_t last_link = 0;

  // Once set, these never change. A draw has no winners.
  Ending ending = Ending::None;
  SeatSet winners;

  std::vector<Seat> seats;
  // Indexed by slot. Free rows, of which row 0 is always one, hold the id that they will give out next.
  std::vector<Thing> things;
  std::vector<Explosion> explosions;
  std::vector<std::int16_t> ground;
  std::vector<int> broken_walls;    // indices into the mission's walls, in rising order
  std::vector<int> holdings;        // by side: its standing targets and balloons
  std::vector<int> bonus_counters;  // for each kind with a bonus, how many are left
  // How often each seat was to blame for each seat's death, at [killer * seats + victim].
  std::vector<int> downings;

  // As Stage::objectives lays them out; `holds` is by zone.
  std::vector<Member> members;
  std::vector<Tally> tallies;
  std::vector<Hold> holds;
  std::vector<TriggerState> triggers;

  bool operator==(const State&) const = default;

  static constexpr void fields(auto&& field) {
    constexpr FieldInfo kCount = between(-1'000'000'000, 1'000'000'000);
    field("tick", &State::tick, kAnyValue);
    field("debris_seed", &State::debris_seed, kAnyValue);
    field("next_rank", &State::next_rank, kAnyValue);
    field("last_link", &State::last_link, kAnyValue);
    field("ending", &State::ending, kAnyValue);
    field("winners", &State::winners, kAnyValue);
    field("seats", &State::seats, kAnyValue);
    field("things", &State::things, kAnyValue);
    field("explosions", &State::explosions, kAnyValue);
    field("ground", &State::ground, between(0, kMaxAltitude));
    field("broken_walls", &State::broken_walls, between(0, 1 << 20));
    field("holdings", &State::holdings, kCount);
    field("bonus_counters", &State::bonus_counters, kCount);
    field("downings", &State::downings, FieldInfo{.min = 0, .max = kCount.max, .hashed = false});
    field("members", &State::members, since(2));
    field("tallies", &State::tallies, since(2));
    field("holds", &State::holds, since(2));
    field("triggers", &State::triggers, since(2));
  }
};

}  // namespace sortie::sim
