#include "chunks.h"

#include <utility>

#include "recording/writer.h"
#include "seeds.h"
#include "sim/step.h"
#include "sim/world/hash.h"
#include "sortie/v1/recording.pb.h"
#include "sortie/v1/wire.pb.h"

namespace sortie::libfuzzer {
namespace {

std::string record_briefly(sim::World world) {
  const auto sink = std::make_shared<recording::ByteSink>();
  recording::Writer writer(sink, world, {.names = {"Ann", "Bo"}, .ids = {"a", "b"}},
                           {.match = "m", .tick_rate = 10, .properties = {{"pacing", "realtime"}}});
  const auto play = [&] {
    const recording::TickInputs tick{.inputs = {sim::input::kGun, sim::input::kBomb},
                                     .late = sim::SeatSet::of(0),
                                     .autopilot = sim::SeatSet::of(1),
                                     .schedule = {{.tick = world.tick, .permutation = {1, 0}}}};
    sim::Scratch scratch;
    sim::Events events;
    sim::step(world, tick.inputs, tick.schedule, scratch, events);
    writer.add(tick, world, sim::state_hash(world));
  };
  play();
  writer.chat(0, "Ann", "Hello");
  writer.rename(1, "Cy");
  play();
  writer.add_snapshot(world);
  play();
  writer.finish(world, "enough");
  return sink->bytes();
}

}  // namespace

std::vector<recording::Chunk> chunks_of(std::string_view file) {
  const recording::ChunkReader reader(recording::from_bytes(std::string(file)));
  std::vector<recording::Chunk> chunks{reader.read(recording::kFirstChunkOffset)};
  while (chunks.back().end < file.size()) chunks.push_back(reader.read(chunks.back().end));
  return chunks;
}

std::unique_ptr<google::protobuf::Message> message_for(recording::ChunkKind kind) {
  using enum recording::ChunkKind;
  if (kind == Header) return std::make_unique<v1::RecordingHeader>();
  if (kind == Ticks) return std::make_unique<v1::RecordedTicks>();
  if (kind == Snapshot) return std::make_unique<v1::RecordedSnapshot>();
  if (kind == Result) return std::make_unique<v1::RecordedResult>();
  return std::make_unique<v1::Envelope>();
}

std::vector<std::string> seed_recordings() {
  std::vector<std::string> files;
  for (sim::World& world : seed_worlds()) files.push_back(record_briefly(std::move(world)));
  return files;
}

}  // namespace sortie::libfuzzer
