// What a search went through: how many schedules, and over which kinds and explosions.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "sim/mission/stage.h"
#include "sim/world/event.h"
#include "sim/world/schedule.h"

namespace sortie::fuzz {

// Only a pair can be Impossible. What is seen outranks what the rules were thought to forbid.
enum class Reach : std::uint8_t { Never, Impossible, Seen, Permuted };
constexpr auto names(Reach /*tag*/) {
  return sim::words("never_reached", "impossible", "only_seen", "permuted");
}

// A pair of kinds is reached when one touches the other or takes aim at it.
struct Coverage {
  std::vector<Reach> kinds;
  std::vector<Reach> pairs;  // at `pair_index`
  std::vector<Reach> explosions;

  Coverage() = default;
  Coverage(std::size_t kind_count, std::size_t explosion_count);

  static std::size_t pair_index(std::size_t kind, std::size_t other_kind);

  void note(const sim::Item& item, Reach reach);
  void note(const sim::Events& events);
  // Both must be of one mission.
  void add(const Coverage& more);

  bool operator==(const Coverage&) const = default;
};

struct SearchStats {
  std::uint64_t ticks = 0;
  // Schedules that reorder one group, by its point of order; and those that reorder all of a tick's groups.
  std::array<std::uint64_t, sim::kCountOf<sim::ChoicePoint>> single{};
  std::uint64_t combined = 0;
  std::uint64_t cosmetic = 0;  // schedules that changed nothing but cosmetics
  std::uint64_t groups_enumerated = 0;
  std::uint64_t groups_covered = 0;  // tried in every order of any four members
  std::uint64_t groups_sampled = 0;
  Coverage coverage;

  [[nodiscard]] std::uint64_t schedules() const;
  void add(const SearchStats& more);

  bool operator==(const SearchStats&) const = default;
};

sim::SeatSet seats_flying(const sim::Stage& stage, int kind);

// Whether the rules let things of the two kinds touch.
bool can_meet(const sim::Stage& stage, int kind, int other_kind);

// With the pairs that cannot meet marked as such.
SearchStats empty_stats(const sim::Stage& stage);

}  // namespace sortie::fuzz
