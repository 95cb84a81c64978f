// Recordings: what verifying costs, and that a seek costs the same anywhere in ten hours.
#include "counted.h"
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
class Dogfight {
 public:
  explicit Dogfight(sim::Tick ticks) {
    sim::World world = sim::make_world(
        sim::make_stage(sim::make_setup(mission::load("dogfight").mission, sim::Ruleset::Fair, 4, 1)));
    Writer writer(new_file(path()), world, {});
    sim::Scratch scratch;
    sim::Events events;
    while (world.tick < ticks) {
      const TickInputs turn{
          .inputs = {pilot::fly(world, 0), pilot::fly(world, 1), pilot::fly(world, 2), pilot::fly(world, 3)}};
      sim::step(world, turn.inputs, {}, scratch, events);
      writer.add(turn, world, sim::state_hash(world));
    }
    writer.finish(world);
  }

  [[nodiscard]] std::filesystem::path path() const { return folder_ / "dogfight.sortie"; }

 private:
  support::TemporaryFolder folder_;
};

std::filesystem::path ten_hours() {
  static const Dogfight kRecording(10 * kTicksAnHour);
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

// With its share of the file's chunks and snapshots. The first of each is left out, since it sets protobuf
// up.
void verify_tick(benchmark::State& state) {
  const Dogfight recording(kSnapshotTicks + 1 + state.max_iterations);
  Playback playback = open_playback(recording.path());
  while (playback.world().tick <= kSnapshotTicks) playback.step();
  while (state.KeepRunning()) bench::counted([&] { playback.step(); });
}
BENCHMARK(verify_tick)->Iterations(6000);

}  // namespace
}  // namespace sortie::recording
