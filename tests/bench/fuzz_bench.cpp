// What the fuzzer's unit of work costs: forking a world, playing a tick in another order, and comparing.
#include <chrono>

#include <benchmark/benchmark.h>

#include "support/fuzzing.h"

namespace sortie::fuzz {
namespace {

double seconds_for(auto&& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

// Each scene is explored, and then its tick is played plainly as often as it had schedules, on worlds that
// were copied beforehand. So `ticks_per_schedule` counts all of the search, from finding groups to tracing
// swaps.
void fuzz_schedules(benchmark::State& state, Source (*make_source)(sim::Setup, int), const char* mission,
                    sim::Ruleset rules, int seats, int ticks) {
  constexpr std::uint64_t kCopiesAtOnce = 8;
  const Source source = make_source(support::builtin_setup(mission, rules, seats), ticks);
  Explorer explorer;
  SearchStats stats = empty_stats(*source.stage);
  sim::Scratch scratch;
  sim::Events events;
  std::vector<sim::World> copies(kCopiesAtOnce);
  double exploring = 0;
  double playing = 0;
  const auto measure = [&](const Scene& scene) {
    Witnesses witnesses;
    std::uint64_t played = stats.schedules();
    exploring += seconds_for([&] { explorer.explore(scene, {}, stats, witnesses); });
    for (; played < stats.schedules(); played += kCopiesAtOnce) {
      const std::span batch = std::span(copies).first(std::min(kCopiesAtOnce, stats.schedules() - played));
      std::ranges::fill(batch, scene.world);
      playing += seconds_for([&] {
        for (sim::World& world : batch) sim::step(world, scene.inputs, {}, scratch, events);
      });
    }
    return true;
  };
  for (std::uint64_t run = 0; state.KeepRunning(); ++run) source.play_run(run, measure);
  state.counters["schedules_per_second"] = static_cast<double>(stats.schedules()) / exploring;
  state.counters["ticks_per_schedule"] = exploring / playing;
}

using enum sim::Ruleset;
BENCHMARK_CAPTURE(fuzz_schedules, depot_scenes_fair, scenes, "depot", Fair, 4, kDefaultSceneTicks)
    ->Iterations(200);
BENCHMARK_CAPTURE(fuzz_schedules, depot_scenes_classic, scenes, "depot", Classic, 4, kDefaultSceneTicks)
    ->Iterations(200);
BENCHMARK_CAPTURE(fuzz_schedules, dogfight_fair, matches, "dogfight", Fair, 4, kDefaultMatchTicks)
    ->Iterations(5);
BENCHMARK_CAPTURE(fuzz_schedules, depot_fair, matches, "depot", Fair, 4, kDefaultMatchTicks)->Iterations(5);
BENCHMARK_CAPTURE(fuzz_schedules, armada_fair, matches, "armada", Fair, 64, 100)->Iterations(1);

}  // namespace
}  // namespace sortie::fuzz
