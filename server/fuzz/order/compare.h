// Compares two outcomes of one tick, regardless of ids and of the order in which things are stored.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "fuzz/scene.h"

namespace sortie::fuzz {

// What can differ, the gravest first. All but the last are gameplay.
enum class Aspect : std::uint8_t {
  Winner,
  Lives,
  Score,
  Health,
  Ground,      // craters and walls
  Things,      // how many there are of a kind: shots, debris, drops
  Explosions,  // those that are waiting or running
  Trajectory,  // places, speeds, timers, and any field that no other aspect claims
  Blame,       // who will answer for what a thing does next
  DebrisSeed,  // the same number of pieces, thrown from another seed
  Cosmetic,    // events and tallies that no later tick reads
};

constexpr auto names(Aspect /*tag*/) {
  return sim::words("winner", "lives", "score", "health", "ground", "things", "explosions", "trajectory", "blame",
                    "seed", "cosmetic");
}

class Aspects {
 public:
  constexpr void add_if(bool differs, Aspect aspect) { bits_ |= differs ? bit(aspect) : 0; }

  [[nodiscard]] constexpr bool empty() const { return bits_ == 0; }
  [[nodiscard]] constexpr bool has(Aspect aspect) const { return (bits_ & bit(aspect)) != 0; }
  [[nodiscard]] constexpr bool has_gameplay() const { return (bits_ & ~bit(Aspect::Cosmetic)) != 0; }
  // There must be one.
  [[nodiscard]] constexpr Aspect gravest() const { return static_cast<Aspect>(std::countr_zero(bits_)); }

 private:
  static constexpr unsigned bit(Aspect aspect) { return 1U << static_cast<unsigned>(aspect); }

  unsigned bits_ = 0;
};

// A thing of an outcome without its labels. Only things that were in the world `before` keep their ids, since
// those made during the tick may be numbered in any order.
sim::Thing unlabelled(const sim::World& before, sim::Thing thing);

// Both outcomes must come from the world `before`.
Aspects differences(const sim::World& before, const Outcome& one, const Outcome& another);

// Reads nothing of the outcomes but their states, so it misses cosmetic events.
Aspects state_differences(const sim::World& before, const sim::State& one, const sim::State& another);

}  // namespace sortie::fuzz
