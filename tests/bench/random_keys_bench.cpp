// Bare `step` on the keys that an untrained agent presses, for scripts/python_speed.py to compare with.
#include <array>
#include <random>

#include <benchmark/benchmark.h>

#include "mission/load.h"
#include "mission/setup_options.h"
#include "sim/step.h"

namespace sortie::sim {
namespace {

// As `action_space.sample()` draws them, but for the home key, which would ask for the autopilot.
Input random_keys(std::mt19937& random) {
  using namespace input;
  const auto pitch = std::array<Input, 3>{0, kPullUp, kPushDown}[random() % 3];
  const auto throttle = std::array<Input, 3>{0, kThrottleUp, kThrottleDown}[random() % 3];
  return pitch | throttle | (random() & (kFlip | kGun | kBomb | kMissile | kFlare));
}

void step_on_random_keys(benchmark::State& state) {
  const World start = make_world(make_stage(
      make_setup(mission::with_time_limit(mission::load("dogfight").mission), Ruleset::Fair, 4, 1)));
  std::mt19937 random(1);
  std::vector<std::array<Input, 4>> keys(mission::kDefaultTimeLimit);
  for (auto& tick : keys)
    for (Input& each : tick) each = random_keys(random);

  World world = start;
  Scratch scratch;
  Events events;
  for (auto _ : state) {
    step(world, keys[world.tick], {}, scratch, events);
    if (world.over()) world = start;
  }
  state.SetItemsProcessed(state.iterations());
}
BENCHMARK(step_on_random_keys)->Name("Tick/RandomKeys");

}  // namespace
}  // namespace sortie::sim
