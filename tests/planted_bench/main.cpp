// How many schedules the fuzzer takes to catch each planted bug, with and without guidance. These are counts,
// and so the same on any machine.
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <map>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "bugs.h"
#include "support/fuzzing.h"

namespace sortie::planted {
namespace {

constexpr std::uint64_t kSeeds = 5;
// About what the default run tries.
constexpr std::uint64_t kGiveUpAfter = 150'000;

using Counts = std::vector<std::uint64_t>;
using MakeSource = fuzz::Source (*)(sim::Setup, int);
constexpr std::array<MakeSource, 2> kGuidedAndNot{fuzz::scenes, fuzz::unguided_scenes};

// Up to the end of the first tick with a finding. Without the bug, `fair` has none.
std::uint64_t schedules_to_catch(const Bug& bug, MakeSource make_source, std::uint64_t seed) {
  const sim::ScopedFault fault(bug.code);
  const fuzz::Source source =
      make_source(support::builtin_setup("depot", sim::Ruleset::Fair, 4, seed), fuzz::kDefaultSceneTicks);
  fuzz::Explorer explorer;
  fuzz::InvariantChecker checker;
  fuzz::SearchStats stats = fuzz::empty_stats(*source.stage);
  fuzz::Witnesses witnesses;
  support::for_each_scene(source, kGiveUpAfter, [&](const fuzz::Scene& scene) {
    explorer.explore(scene, {.seed = seed}, stats, witnesses);
    checker.check(scene, witnesses);
    return witnesses.empty() && stats.schedules() < kGiveUpAfter;
  });
  return std::min(stats.schedules(), kGiveUpAfter);
}

std::string median_text(Counts counts) {
  std::ranges::sort(counts);
  const std::uint64_t median = counts[counts.size() / 2];
  return median == kGiveUpAfter ? fmt::format("over {}", median) : std::to_string(median);
}

void print_row(const std::string& name, const std::array<Counts, 2>& counts) {
  fmt::print("| {} | {} | {} | {} | {} | {} |\n", name, counts[0].size() / kSeeds, median_text(counts[0]),
             median_text(counts[1]), std::ranges::count(counts[0], kGiveUpAfter),
             std::ranges::count(counts[1], kGiveUpAfter));
  std::fflush(stdout);
}

void print_medians() {
  constexpr std::array kNeeds{"needs little", "needs three things", "needs a rare state"};
  fmt::print(
      "| Kind | Bugs | Guided | Unguided | Missed, guided | Missed, unguided |\n|---|---|---|---|---|---|\n");
  std::map<std::string, std::array<Counts, 2>> kinds;
  for (const Bug& bug : all_bugs()) {
    const std::string signature = bug.signature;
    std::array<Counts, 2> counts;
    for (std::size_t way = 0; way < counts.size(); ++way) {
      for (std::uint64_t seed = 1; seed <= kSeeds; ++seed) {
        counts[way].push_back(schedules_to_catch(bug, kGuidedAndNot[way], seed));
        for (const std::string& kind :
             {signature.substr(0, signature.find('/')),
              std::string(kNeeds[static_cast<std::size_t>(bug.needs)]), std::string("all")}) {
          kinds[kind][way].push_back(counts[way].back());
        }
      }
    }
    print_row(bug.name, counts);
  }
  for (const auto& [kind, counts] : kinds) print_row(kind, counts);
}

}  // namespace
}  // namespace sortie::planted

int main() { sortie::planted::print_medians(); }
