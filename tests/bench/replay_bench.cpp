// Recordings: what verifying costs, and that a seek costs the same anywhere in ten hours.
#include <benchmark/benchmark.h>

#include "mission/load.h"
#include "pilot/pilot.h"
#include "recording/file.h"
#include "recording/format/snapshot.h"
#include "sim/step.h"
#include "sim/world/hash.h"
#include "support/temporary_folder.h"

namespace sortie::recording {
namespace {

constexpr sim::Tick kTicksAnHour = 36'000;

// Four bots in dogfight.
class TenHours {
 public:
  TenHours() {
    sim::World world = sim::make_world(
        sim::make_stage(sim::make_setup(mission::load("dogfight").mission, sim::Ruleset::Fair, 4, 1)));
    Writer writer(new_file(path()), world, {});
    sim::Scratch scratch;
    sim::Events events;
    while (world.tick < 10 * kTicksAnHour) {
      const TickInputs turn{
          .inputs = {pilot::fly(world, 0), pilot::fly(world, 1), pilot::fly(world, 2), pilot::fly(world, 3)}};
      sim::step(world, turn.inputs, {}, scratch, events);
      writer.add(turn, world, sim::state_hash(world));
    }
    writer.finish(world);
  }

  [[nodiscard]] std::filesystem::path path() const { return folder_ / "ten-hours.sortie"; }

 private:
  support::TemporaryFolder folder_;
};

std::filesystem::path ten_hours() {
  static const TenHours kRecording;
  return kRecording.path();
}

// Hops between places in the hour that are too far apart for a bookmark to help.
void seek_in_hour(benchmark::State& state) {
  constexpr sim::Tick kStride = 7 * kSnapshotTicks + 407;
  Playback playback = open_playback(ten_hours());
  sim::Tick offset = 0;
  for (auto _ : state) {
    offset = (offset + kStride) % kTicksAnHour;
    playback.seek((state.range(0) - 1) * kTicksAnHour + offset);
  }
}
BENCHMARK(seek_in_hour)
    ->Name("Replay/SeekInHour")
    ->Arg(1)
    ->Arg(5)
    ->Arg(10)
    ->Iterations(200)
    ->Unit(benchmark::kMillisecond);

void verify_an_hour(benchmark::State& state) {
  Playback playback = open_playback(ten_hours());
  for (auto _ : state) {
    playback.seek(0);
    while (playback.world().tick < kTicksAnHour) playback.step();
  }
  state.SetItemsProcessed(state.iterations() * kTicksAnHour);
}
BENCHMARK(verify_an_hour)->Name("Replay/VerifyAnHour")->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace sortie::recording
