// The effect of a hit on its victim. Rules only describe harm; the phase decides when it is applied.
#pragma once

#include <algorithm>
#include <cstdint>

#include "sim/world/event.h"
#include "sim/world/world.h"

namespace sortie::sim {

struct Harm {
  ThingId victim;
  std::uint32_t results = 0;  // a bit for each Result
  int light_hits = 0;
  int shots = 0;            // that dent a target
  std::int64_t damage = 0;  // to health
  bool from_ground = false;
  bool alerted = false;  // by noise

  // Fireballs destroy a thing outright, but only injure a plane, and several injure it no more than the
  // worst.
  bool burned = false;
  int injury = 0;
  int grace = 0;

  // The throw of blasts, as raw fixed point.
  std::int64_t push_x = 0;
  std::int64_t push_y = 0;
  // Over the planes that a plane ran into: their number, and the sums of the mean velocities and of the
  // directions away from them.
  int rams = 0;
  Pixel ram_velocity;
  Pixel ram_away;

  SeatSet blame;
  // An animal's death is paid for only if its cause is culpable: a weapon, or a plane in `rammers`.
  bool culpable = false;
  SeatSet rammers;

  // What a rocket burst on. A merged harm has no one cause, and so names none.
  ThingId struck;

  static constexpr std::uint32_t bit(Result result) { return 1U << static_cast<int>(result); }
  [[nodiscard]] constexpr bool has(Result result) const { return (results & bit(result)) != 0; }
  bool operator==(const Harm&) const = default;
};

// For a hit by another thing, to which the kill table gave this result.
Harm harm_from(const World& world, const Thing& victim, const Thing& cause, Result result);

// Unions, sums and maxima only, so any order of merging gives the same harm.
constexpr void merge(Harm& total, const Harm& more) {
  total.results |= more.results;
  total.light_hits += more.light_hits;
  total.shots += more.shots;
  total.damage += more.damage;
  total.from_ground |= more.from_ground;
  total.alerted |= more.alerted;
  total.burned |= more.burned;
  total.injury = std::max(total.injury, more.injury);
  total.grace = std::max(total.grace, more.grace);
  total.push_x += more.push_x;
  total.push_y += more.push_y;
  total.rams += more.rams;
  total.ram_velocity = {total.ram_velocity.x + more.ram_velocity.x,
                        total.ram_velocity.y + more.ram_velocity.y};
  total.ram_away = {total.ram_away.x + more.ram_away.x, total.ram_away.y + more.ram_away.y};
  total.blame |= more.blame;
  total.culpable |= more.culpable;
  total.rammers |= more.rammers;
  total.struck = {};
}

}  // namespace sortie::sim
