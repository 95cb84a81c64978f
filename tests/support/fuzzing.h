// Missions to fuzz, and a quick way to the first scene that shows something. For tests that link sortie_fuzz.
#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "fuzz/campaign/campaign.h"
#include "mission/load.h"

namespace sortie::support {

inline sim::Setup builtin_setup(std::string_view mission, sim::Ruleset rules, int seats = 4,
                                std::uint64_t seed = 0) {
  return sim::make_setup(mission::load_builtin(mission).mission, rules, seats, seed);
}

// Calls `visit` for each tick of the first runs, while it returns true.
inline void for_each_scene(const fuzz::Source& source, std::uint64_t runs, const fuzz::Visitor& visit) {
  bool going = true;
  for (std::uint64_t run = 0; run < runs && going; ++run)
    source.play_run(run, [&](const fuzz::Scene& scene) { return going = visit(scene); });
}

// The first case whose signature starts with `prefix` and that is `wanted`, once minimized. Only the point of
// order that the prefix names is searched, or only the invariants.
inline std::optional<fuzz::Case> first_case(const fuzz::Source& source, std::string_view prefix,
                                            const std::function<bool(const fuzz::Case&)>& wanted = {}) {
  constexpr std::uint64_t kMostRuns = 20'000;
  fuzz::Search search;
  std::erase_if(search.points, [&](sim::ChoicePoint point) {
    return !prefix.starts_with(name_of(point)) && !prefix.starts_with("any");
  });
  fuzz::Explorer explorer;
  fuzz::InvariantChecker checker;
  fuzz::SearchStats stats = fuzz::empty_stats(*source.stage);
  std::optional<fuzz::Case> first;
  for_each_scene(source, kMostRuns, [&](const fuzz::Scene& scene) {
    fuzz::Witnesses witnesses;
    if (search.points.empty())
      checker.check(scene, witnesses);
    else
      explorer.explore(scene, search, stats, witnesses);
    for (const fuzz::Witness& witness : witnesses) {
      if (!first && witness.signature.text().starts_with(prefix)) {
        fuzz::Case found{.scene = scene, .witness = witness};
        minimize(found, search);
        first = !wanted || wanted(found) ? std::optional(std::move(found)) : std::nullopt;
      }
    }
    return !first;
  });
  return first;
}

}  // namespace sortie::support
