// The costliest ticks that sortie-worst-tick has found, with 64 bots: of missions that a server accepts by
// default, and of those that are only legal.
#include <benchmark/benchmark.h>

#include "counted.h"
#include "mission/cost/tick_cost.h"
#include "worst_tick/bot_match.h"
#include "worst_tick/recipe.h"

namespace sortie::worst_tick {
namespace {

void play_worst_tick(benchmark::State& state, const Recipe& recipe, int tick) {
  const sim::Setup setup = make_setup(recipe);
  state.counters["estimate"] = mission::worst_tick_cost(setup.mission).instructions;
  BotMatch match(setup);
  for (int before = 0; before < tick; ++before) match.play_tick();
  while (state.KeepRunning()) bench::counted([&] { benchmark::DoNotOptimize(match.play_tick()); });
}

// clang-format off
constexpr Recipe kFireballsOnACrowd{.columns = 256, .rows = 10, .side = 4, .health = 1, .drops = 2, .pickup = 1,
    .style = 2, .explosions = 8, .reach = 2048, .power = 1, .lasting = 100, .lit = 1, .ground = 2};
constexpr Recipe kCrowdEnteringZones{.things = 9000, .columns = 8000, .rows = 2, .solid = 0, .pickup = 1,
    .explosions = 0, .runway_spacing = 0, .triggers = 255, .verb = 1};
constexpr Recipe kDebrisAmongWalls{.things = 30, .rows = 100, .side = 4, .weapon = 1, .weapon_side = 256,
    .weapon_life = 2, .range = 40, .explosions = 0, .exploding = 1, .walls = 1024, .wall_length = 32'000,
    .wall_height = 100, .ground = 1, .runway_spacing = 0, .triggers = 255, .gated = 1, .classic = 1};
constexpr Recipe kLargeGunsAndCascades{.columns = 256, .side = 128, .speed = 20, .health = 1, .drops = 1,
    .weapon = 1, .weapon_side = 8, .range = 500, .style = 4, .exploding = 1, .reach = 512, .power = 1, .lasting = 8,
    .rewriting = 1, .lit = 1, .runway_spacing = 120, .triggers = 1, .raised_limits = 1};
// clang-format on

BENCHMARK_CAPTURE(play_worst_tick, fireballs, kFireballsOnACrowd, 3)
    ->Name("worst_tick/accepted/fireballs")
    ->Iterations(1);
BENCHMARK_CAPTURE(play_worst_tick, zones, kCrowdEnteringZones, 0)
    ->Name("worst_tick/accepted/zones")
    ->Iterations(1);
BENCHMARK_CAPTURE(play_worst_tick, walls, kDebrisAmongWalls, 1)
    ->Name("worst_tick/refused/walls")
    ->Iterations(1);
BENCHMARK_CAPTURE(play_worst_tick, guns, kLargeGunsAndCascades, 0)
    ->Name("worst_tick/refused/guns")
    ->Iterations(1);

}  // namespace
}  // namespace sortie::worst_tick
