// What it costs to start a match with another seed: on a new stage, and on one that is there.
#include <benchmark/benchmark.h>

#include "mission/load.h"
#include "sim/step.h"

namespace sortie::sim {
namespace {

Setup dogfight_setup() { return make_setup(mission::load("dogfight").mission, Ruleset::Fair, 4, 1); }

void new_seed_on_a_new_stage(benchmark::State& state) {
  Setup setup = dogfight_setup();
  while (state.KeepRunning()) {
    ++setup.seed;
    benchmark::DoNotOptimize(make_world(make_stage(setup)));
  }
}

void new_seed_with_seed(benchmark::State& state) {
  const auto stage = make_stage(dogfight_setup());
  std::uint64_t seed = 1;
  while (state.KeepRunning()) benchmark::DoNotOptimize(make_world(with_seed(*stage, ++seed)));
}

BENCHMARK(new_seed_on_a_new_stage);
BENCHMARK(new_seed_with_seed);

}  // namespace
}  // namespace sortie::sim
