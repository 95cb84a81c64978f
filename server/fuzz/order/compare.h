// Compares two outcomes of one tick, regardless of ids and of the order in which things are stored.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "fuzz/core/scene.h"

namespace sortie::fuzz {

// What can differ, the most severe first. All but the last are gameplay.
enum class Aspect : std::uint8_t {
  Winner,
  Harm,        // lives and health
  Score,       // counters, and the blame and cargo that decide who scores next
  Ground,      // craters and walls
  Things,      // how many there are of a kind: shots, debris, drops
  Trajectory,  // places, speeds, timers, and any field that no other aspect claims
  Explosions,  // those that are waiting or running, and can hurt
  DebrisSeed,  // the same number of pieces, thrown from another seed
  Cosmetic,    // events, counters and explosions that can change no later tick
};

constexpr auto names(Aspect /*tag*/) {
  return sim::words("winner", "harm", "score", "ground", "things", "trajectory", "explosions", "seed",
                    "cosmetic");
}

class Aspects {
 public:
  constexpr void add_if(bool differs, Aspect aspect) { bits_ |= differs ? bit(aspect) : 0; }

  [[nodiscard]] constexpr bool empty() const { return bits_ == 0; }
  [[nodiscard]] constexpr bool has(Aspect aspect) const { return (bits_ & bit(aspect)) != 0; }
  [[nodiscard]] constexpr bool has_gameplay() const { return (bits_ & ~bit(Aspect::Cosmetic)) != 0; }
  // There must be one.
  [[nodiscard]] constexpr Aspect most_severe() const { return static_cast<Aspect>(std::countr_zero(bits_)); }

 private:
  static constexpr unsigned bit(Aspect aspect) { return 1U << static_cast<unsigned>(aspect); }

  unsigned bits_ = 0;
};

// Things made during a tick may be numbered in any order, so only the ids of the world `before` mean
// anything.
inline sim::ThingId stable_id(const sim::World& before, sim::ThingId id) {
  return before.find(id) != nullptr ? id : sim::ThingId{};
}

// A thing of an outcome, without its labels and whatever else no later tick reads.
sim::Thing unlabelled(const sim::World& before, sim::Thing thing);

bool is_cosmetic(const sim::StagedExplosion& type);

// Both outcomes must come from the world `before`.
Aspects differences(const sim::World& before, const Outcome& one, const Outcome& another);

// Reads nothing of the outcomes but their states, so it misses cosmetic events.
Aspects state_differences(const sim::World& before, const sim::State& one, const sim::State& another);

}  // namespace sortie::fuzz
