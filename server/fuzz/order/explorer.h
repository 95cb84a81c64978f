// Tries other schedules on one tick, and traces each different outcome to one swap.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "fuzz/core/search_stats.h"
#include "fuzz/order/rearrangement.h"
#include "fuzz/order/witness.h"

namespace sortie::fuzz {

inline constexpr int kLargestEnumerable = 8;
inline constexpr int kLargestCovered = 64;
inline constexpr int kMostSamples = 100'000;

struct Search {
  std::vector<sim::ChoicePoint> points{sim::ChoicePoint::Moves, sim::ChoicePoint::Contacts,
                                       sim::ChoicePoint::Detonations, sim::ChoicePoint::Victims,
                                       sim::ChoicePoint::Triggers};
  bool prune = true;
  int enumerate = 5;      // every order is tried of a group with at most this many members
  int samples = 24;       // orders tried of a larger one; with 0, every order of any four of its members
  bool cosmetic = false;  // a cosmetic difference is a finding too
  // With the scene, it decides the samples: a finding's own recording gives the same ones again.
  std::uint64_t seed = 0;

  bool operator==(const Search&) const = default;
};

// Keeps only working memory from one scene to the next.
class Explorer {
 public:
  // Adds to `witnesses` the schedule with the fewest swaps for each signature that the scene shows.
  void explore(const Scene& scene, const Search& search, SearchStats& stats, Witnesses& witnesses);

  // Goes through the same schedules, but only until one shows the signature and the aspect of `like`.
  std::optional<Witness> find(const Scene& scene, const Search& search, const Witness& like);

 private:
  // Calls `use(plan, aspects)` for each schedule that ends otherwise than the natural one, while it returns
  // true.
  void try_orders(const Scene& scene, const Search& search, SearchStats& stats, auto use);
  bool is_knock_on(const Scene& scene, Aspect aspect);
  void find_groups(const Scene& scene, const Search& search);
  Aspects try_plan(const Scene& scene, std::span<const Rearrangement> plan, Outcome& outcome);
  Waypoint first_to_differ(const Scene& scene, std::span<const Rearrangement> plan, Aspect aspect);
  Witness trace_to_swap(const Scene& scene, std::span<const Rearrangement> plan, Aspect aspect);

  sim::Scratch scratch_;
  sim::Trace trace_;
  sim::Trace other_trace_;
  std::vector<Group> groups_;
  sim::Schedule schedule_;
  Outcome natural_;
  Outcome tried_;
  Outcome unswapped_;
};

}  // namespace sortie::fuzz
