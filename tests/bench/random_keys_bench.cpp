// Bare `step` on the keys that an untrained agent presses, for scripts/python_speed.py to compare with.
#include <array>
#include <random>
#include <vector>

#include <benchmark/benchmark.h>

#include "mission/load.h"
#include "mission/setup_options.h"
#include "pilot/pilot.h"
#include "sim/step.h"

namespace sortie::sim {
namespace {

// As `action_space.sample()` draws them.
Input random_keys(std::mt19937& random) {
  using namespace input;
  const auto pitch = std::array<Input, 3>{0, kPullUp, kPushDown}[random() % 3];
  const auto throttle = std::array<Input, 3>{0, kThrottleUp, kThrottleDown}[random() % 3];
  return pitch | throttle | (random() & (kFlip | kGun | kBomb | kMissile | kFlare | kHome));
}

void step_on_random_keys(benchmark::State& state) {
  const World start = make_world(make_stage(
      make_setup(mission::with_time_limit(mission::load("dogfight").mission), Ruleset::Fair, 4, 1)));
  std::mt19937 random(1);
  std::vector<std::array<Input, 4>> keys(mission::kDefaultTimeLimit);
  World world = start;
  Scratch scratch;
  Events events;
  // An environment adds the autopilot's steering to the home key. Here that is done beforehand.
  for (auto& tick : keys) {
    for (int seat = 0; seat < 4; ++seat) tick[seat] = pilot::assist(world, seat, random_keys(random));
    step(world, tick, {}, scratch, events);
  }

  world = start;
  for (auto _ : state) {
    step(world, keys[world.tick], {}, scratch, events);
    if (world.over()) world = start;
  }
  state.SetItemsProcessed(state.iterations());
}
BENCHMARK(step_on_random_keys)->Name("Tick/RandomKeys");

}  // namespace
}  // namespace sortie::sim
