// What a tick costs: by ruleset, by the number of things that move or rest, and in the worst shapes.
#include <cmath>

#include <malloc.h>

#include "counted.h"
#include "match/timeline.h"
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

using Keys = std::array<sim::Input, 4>;

// What bots press, from a world on.
std::vector<Keys> keys_of_bots(Player& player, std::size_t ticks) {
  std::vector<Keys> keys(ticks);
  const sim::World start = player.world;
  for (Keys& tick : keys) {
    for (int seat = 0; seat < 4; ++seat) tick[seat] = pilot::fly(player.world, seat);
    player.tick(tick);
  }
  player.world = start;
  return keys;
}

// Bots fly; only the step, and if asked the hash, is measured.
void play_bots(benchmark::State& state, Player player, bool with_hash) {
  player.tick();  // Whatever rests falls asleep.
  const std::vector<Keys> keys = keys_of_bots(player, state.max_iterations);
  auto next = keys.begin();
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
sim::World dogfight_under_barrels(std::int64_t barrels) {
  constexpr int kColumns = 312;
  sim::Mission mission = mission::load_builtin("dogfight").mission;
  mission.ground.resize(kColumns * kRoomEach, mission.ground.back());
  mission.height = 22'000;
  mission.limits.things = 120'000;
  std::ranges::find(mission.kinds, "barrel", &sim::Kind::name)->floats = true;
  for (int barrel = 0; barrel < barrels; ++barrel) {
    mission.things.push_back(
        {.kind = "barrel", .x = barrel % kColumns * kRoomEach, .lift = 320 + barrel / kColumns * kRoomEach});
  }
  return four_seats(std::move(mission), sim::Ruleset::Fair);
}

void tick_with_resting(benchmark::State& state) {
  play_bots(state, {dogfight_under_barrels(state.range())}, true);
}
BENCHMARK(tick_with_resting)->Arg(0)->Arg(100'000)->Iterations(2000);

// The server's tick, with its history and its message for a client that wants the view and every event.
void tick_with_thin_client(benchmark::State& state) {
  // By then the history reuses its memory.
  constexpr std::size_t kWarmUp = match::History::kRememberedTicks + match::History::kSegmentTicks;
  Player player{dogfight_under_barrels(state.range())};
  const std::vector<Keys> keys = keys_of_bots(player, kWarmUp + state.max_iterations);
  match::Timeline timeline(std::move(player.world));
  match::Subscription thin{.view = true, .explosions = true};
  thin.events.set();
  recording::TickInputs sealed;
  const auto tick = [&] {
    const Keys& next = keys[timeline.world().tick];
    sealed.inputs.assign(next.begin(), next.end());
    timeline.play(sealed, true);
    benchmark::DoNotOptimize(timeline.latest(thin, {}));
  };
  while (timeline.world().tick < kWarmUp) tick();
  while (state.KeepRunning()) counted(tick);
}
BENCHMARK(tick_with_thin_client)->Arg(0)->Arg(100'000)->Iterations(4 * match::History::kSegmentTicks);

// As in training, each world plays a tick and waits for all the others. Many do not fit in the cache.
void worlds_in_turn(benchmark::State& state) {
  constexpr std::size_t kApart = 7;  // ticks
  const std::size_t count = state.range();
  Player player{four_seats(mission::load_builtin("dogfight").mission, sim::Ruleset::Fair)};
  const std::vector<Keys> keys = keys_of_bots(player, count * kApart + state.max_iterations / count + 1);
  std::vector<sim::World> worlds;
  for (; worlds.size() < count; worlds.push_back(player.world))
    for (std::size_t tick = 0; tick < kApart; ++tick) player.tick(keys[player.world.tick]);
  for (std::size_t turn = 0; state.KeepRunning(); ++turn) {
    sim::World& world = worlds[turn % count];
    step(world, keys[world.tick], {}, player.scratch, player.events);
  }
}
BENCHMARK(worlds_in_turn)->Arg(16)->Arg(64)->Arg(256)->Iterations(256'000);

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
