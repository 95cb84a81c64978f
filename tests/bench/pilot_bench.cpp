// What a pilot's decision costs: over every decision of a match between bots, and among crowds.
#include <algorithm>
#include <utility>
#include <vector>

#include "counted.h"
#include "mission/load.h"
#include "pilot/pilot.h"
#include "sim/step.h"

namespace sortie::bench {
namespace {

// An iteration is one seat's decision. The ticks between are not measured.
void decide_in_turn(benchmark::State& state, sim::Mission mission, int seats, pilot::Skill skill) {
  sim::World world = make_world(make_stage(make_setup(std::move(mission), sim::Ruleset::Fair, seats, 1)));
  std::vector<sim::Input> inputs(seats);
  sim::Scratch scratch;
  sim::Events events;
  while (state.KeepRunningBatch(seats)) {
    counted([&] {
      for (int seat = 0; seat < seats; ++seat) inputs[seat] = pilot::fly(world, seat, skill);
    });
    state.PauseTiming();
    step(world, inputs, {}, scratch, events);
    state.ResumeTiming();
  }
}

void pilot_decision(benchmark::State& state, const char* name, int seats, pilot::Skill skill) {
  decide_in_turn(state, mission::load_builtin(name).mission, seats, skill);
}
BENCHMARK_CAPTURE(pilot_decision, dogfight_4_veterans, "dogfight", 4, pilot::Skill::Veteran)
    ->Iterations(4 * 6000);
BENCHMARK_CAPTURE(pilot_decision, armada_64_aces, "armada", 64, pilot::Skill::Ace)->Iterations(64 * 300);

// The barrels float side by side from the height of a plane upwards, and the walls lie along the ground.
void pilot_decision_in_a_crowd(benchmark::State& state) {
  sim::Mission mission = mission::load_builtin("armada").mission;
  const int width = static_cast<int>(mission.ground.size()) - 20;
  mission.limits.things = 120'000;
  std::ranges::find(mission.kinds, "barrel", &sim::Kind::name)->floats = true;
  for (int barrel = 0; barrel < state.range(); ++barrel) {
    mission.things.push_back(
        {.kind = "barrel", .x = barrel * 16 % width, .lift = 100 + barrel * 16 / width * 16});
  }
  for (int wall = 0; wall < 1024; ++wall)
    mission.walls.push_back({.x1 = wall * width / 1024, .y1 = 0, .x2 = wall * width / 1024, .y2 = 10});
  decide_in_turn(state, std::move(mission), 64, pilot::Skill::Ace);
}
BENCHMARK(pilot_decision_in_a_crowd)->Arg(20'000)->Iterations(64 * 50);

}  // namespace
}  // namespace sortie::bench
