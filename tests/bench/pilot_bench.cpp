// What a pilot's decision costs, on worlds taken from a match between bots.
#include <benchmark/benchmark.h>

#include "mission/load.h"
#include "pilot/pilot.h"
#include "sim/step.h"

namespace sortie::pilot {
namespace {

void pilot_decision(benchmark::State& state, const char* mission_name, int seats, Skill skill) {
  sim::World world = sim::make_world(
      sim::make_stage(sim::make_setup(mission::load(mission_name).mission, sim::Ruleset::Fair, seats, 1)));
  std::vector<sim::World> worlds;
  std::vector<sim::Input> inputs(seats);
  sim::Scratch scratch;
  sim::Events events;
  while (world.tick < 1000) {
    for (int seat = 0; seat < seats; ++seat) inputs[seat] = fly(world, seat, skill);
    sim::step(world, inputs, {}, scratch, events);
    if (world.tick % 10 == 0) worlds.push_back(world);
  }
  std::size_t decision = 0;
  while (state.KeepRunning()) {
    benchmark::DoNotOptimize(
        fly(worlds[decision / seats % worlds.size()], static_cast<int>(decision % seats), skill));
    ++decision;
  }
}

BENCHMARK_CAPTURE(pilot_decision, dogfight_4_veterans, "dogfight", 4, Skill::Veteran);
BENCHMARK_CAPTURE(pilot_decision, armada_64_aces, "armada", 64, Skill::Ace);

}  // namespace
}  // namespace sortie::pilot
