// What a tick costs: by ruleset, by the number of things that move or rest, and in the worst shapes.
#include <cmath>

#include <malloc.h>

#include "counted.h"
#include "mission/load.h"
#include "pilot/pilot.h"
#include "sim/core/random.h"
#include "sim/world/hash.h"
#include "support/test_world.h"

namespace sortie::bench {
namespace {

constexpr int kRoomEach = 64;  // pixels each way

struct Player {
  sim::World world;
  sim::Scratch scratch;
  sim::Events events;

  void tick(std::span<const sim::Input> inputs = {}) { step(world, inputs, {}, scratch, events); }
};

sim::World four_seats(sim::Mission mission, sim::Ruleset ruleset) {
  return make_world(make_stage(make_setup(std::move(mission), ruleset, 4, 1)));
}

// Bots fly; only the step, and if asked the hash, is measured.
void play_bots(benchmark::State& state, Player player, bool with_hash) {
  std::vector<std::array<sim::Input, 4>> inputs(state.max_iterations);
  player.tick();  // Whatever rests falls asleep.
  const sim::World start = player.world;
  for (auto& tick : inputs) {
    for (int seat = 0; seat < 4; ++seat) tick[seat] = pilot::fly(player.world, seat);
    player.tick(tick);
  }
  player.world = start;
  auto next = inputs.begin();
  while (state.KeepRunning()) {
    counted([&] {
      player.tick(*next++);
      benchmark::DoNotOptimize(with_hash ? state_hash(player.world) : 0);
    });
  }
}

void dogfight_tick(benchmark::State& state, sim::Ruleset ruleset, bool with_hash) {
  play_bots(state, {four_seats(mission::load_builtin("dogfight").mission, ruleset)}, with_hash);
}
BENCHMARK_CAPTURE(dogfight_tick, classic, sim::Ruleset::Classic, false)->Iterations(6000);
BENCHMARK_CAPTURE(dogfight_tick, fair, sim::Ruleset::Fair, false)->Iterations(6000);
BENCHMARK_CAPTURE(dogfight_tick, fair_with_hash, sim::Ruleset::Fair, true)->Iterations(6000);

// The barrels float above the sky, one to each 64 by 64 pixels, so that the match is the same with them.
void tick_with_resting(benchmark::State& state) {
  constexpr int kColumns = 312;
  sim::Mission mission = mission::load_builtin("dogfight").mission;
  mission.ground.resize(kColumns * kRoomEach, mission.ground.back());
  mission.height = 22'000;
  mission.limits.things = 120'000;
  std::ranges::find(mission.kinds, "barrel", &sim::Kind::name)->floats = true;
  for (int barrel = 0; barrel < state.range(); ++barrel) {
    mission.things.push_back(
        {.kind = "barrel", .x = barrel % kColumns * kRoomEach, .lift = 320 + barrel / kColumns * kRoomEach});
  }
  play_bots(state, {four_seats(std::move(mission), sim::Ruleset::Fair)}, true);
}
BENCHMARK(tick_with_resting)->Arg(0)->Arg(100'000)->Iterations(2000);

support::TestWorld roomy_scene(int side) {
  support::TestWorld scene;
  scene.mission().ground.resize(std::max(side + 400, support::TestWorld::kWidth),
                                support::TestWorld::kGround);
  scene.mission().height = scene.mission().sky = side + 1000;
  scene.mission().limits.things = 250'000;
  scene.kind("walker").floats = true;
  scene.kind("walker").weapon = "";
  return scene;
}

void tick_with_moving(benchmark::State& state) {
  const auto heap_bytes = [] { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd); };
  const double heap_before = heap_bytes();
  const int count = static_cast<int>(state.range());
  const int side = static_cast<int>(std::sqrt(count) * kRoomEach);
  Player player;
  {
    support::TestWorld scene = roomy_scene(side);
    for (int thing = 0; thing < count; ++thing) {
      const sim::Pixel centre{sim::random_between(20, side, 1, {thing}),
                              sim::random_between(300, side + 300, 2, {thing})};
      sim::Thing& walker = scene[scene.put("walker", centre)];
      walker.status = sim::Status::Alert;
      walker.transform = thing % 2 == 0 ? sim::Transform::None : sim::Transform::Mirror;
    }
    player.world = std::move(scene.world());
  }
  player.tick();
  while (state.KeepRunning()) counted([&] { player.tick(); });
  state.counters["heap_bytes"] = heap_bytes() - heap_before;
}
BENCHMARK(tick_with_moving)
    ->Arg(1000)
    ->Arg(10'000)
    ->Arg(100'000)
    ->Iterations(5)
    ->Unit(benchmark::kMicrosecond);

// Each iteration is the first tick of 10,000 barrels that `place` lays out.
void bad_shape(benchmark::State& state, bool exploding, sim::Pixel (*place)(int)) {
  support::TestWorld scene = roomy_scene(30'000);
  scene.kind("barrel").floats = true;
  scene.explosion("blast").blast = {.reach = 24};
  for (int barrel = 0; barrel < 10'000; ++barrel) {
    scene.put("barrel", place(barrel));
    if (exploding) scene.set_off("blast", place(barrel), 0);
  }
  Player player;
  while (state.KeepRunning()) {
    player.world = scene.world();
    counted([&] { player.tick(); });
  }
}

sim::Pixel in_one_column(int index) { return {1000, 300 + 3 * index}; }
sim::Pixel in_one_cell(int index) { return {1030 + index % 100, 1030 + index / 100}; }
sim::Pixel in_a_field(int index) { return {300 + index % 100 * kRoomEach, 300 + index / 100 * kRoomEach}; }

BENCHMARK_CAPTURE(bad_shape, one_column, false, in_one_column)->Iterations(2)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(bad_shape, one_cell, false, in_one_cell)->Iterations(2)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(bad_shape, all_exploding, true, in_a_field)->Iterations(2)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace sortie::bench
