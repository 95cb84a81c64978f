#include "recorded.h"

#include <random>

#include "sim/world/hash.h"

namespace sortie::recording {

sim::World small_world(sim::Ruleset ruleset) {
  sim::Mission mission{.name = "small", .ground = std::vector(128, 24)};
  mission.runways = {{.x = 4, .side = 1}, {.x = 100, .faces_left = true, .side = 2}};
  mission.sprites = {{.name = "dot", .frames = std::vector(4, sim::Frame{{"****", "****"}})}};
  using enum sim::Category;
  for (const sim::Category category : {Plane, Shot, Bomb, Missile, Flare, Bird}) {
    mission.kinds.push_back({.name = std::string(sim::name_of(category)),
                             .category = category,
                             .sprite = "dot",
                             .wreck_sprite = category == Plane ? "dot" : "",
                             .points = 50});
  }
  return sim::make_world(sim::make_stage(sim::make_setup(mission, ruleset, 2, 1)));
}

RandomMatch::RandomMatch(sim::World start) : world(std::move(start)), hashes{sim::state_hash(world)} {}

void RandomMatch::play(Writer& writer, int ticks, sim::Tick flush_ticks) {
  using namespace sim::input;
  sim::Scratch scratch;
  std::mt19937_64 rng(world.tick);
  for (int count = 0; count < ticks; ++count) {
    TickInputs& inputs =
        tick_inputs.emplace_back(TickInputs{.late = {rng() % 4}, .autopilot = {world.tick / 7 % 4}});
    for (int seat = 0; seat < world.stage->seats(); ++seat)
      inputs.inputs.push_back(kThrottleUp | (rng() & (kPullUp | kPushDown | kGun | kBomb)));
    sim::step(world, inputs.inputs, inputs.schedule, scratch, events.emplace_back());
    writer.add(inputs, world, hashes.emplace_back(sim::state_hash(world)));
    if (flush_ticks != 0 && world.tick % flush_ticks == 0) writer.flush();
  }
}

void RandomMatch::record(const std::filesystem::path& path, int ticks, sim::Tick flush_ticks) {
  Writer writer(new_file(path), world, {.names = {"Ann", "Bob"}});
  play(writer, ticks, flush_ticks);
  writer.finish(world);
}

void expect_start_of(const RandomMatch& match, Playback& playback) {
  while (playback.step()) {
    const sim::Tick tick = playback.events().tick();
    ASSERT_EQ(playback.tick_inputs(), match.tick_inputs.at(tick)) << "tick " << tick;
    ASSERT_EQ(playback.events(), match.events.at(tick)) << "tick " << tick;
    ASSERT_EQ(sim::state_hash(playback.world()), match.hashes.at(tick + 1)) << "tick " << tick;
  }
  EXPECT_EQ(playback.world().tick, playback.last_tick());
  EXPECT_EQ(sim::state_hash(playback.world()), match.hashes.at(playback.last_tick()));
}

std::vector<Chunk> chunks_of(const std::filesystem::path& path) {
  const ChunkReader file(open_source(path));
  std::vector<Chunk> chunks{file.read(kFirstChunkOffset)};
  while (chunks.back().end < file.source().size) chunks.push_back(file.read(chunks.back().end));
  return chunks;
}

void write_chunks(const std::filesystem::path& path, const std::vector<Chunk>& chunks) {
  ChunkEncoder encoder;
  for (const Chunk& chunk : chunks) encoder.add_payload(chunk.kind, chunk.tick, chunk.payload);
  support::write_file(path, encoder.take());
}

std::string payload_of(const google::protobuf::Message& message) {
  ChunkEncoder encoder;
  encoder.add(ChunkKind::Ticks, 0, message);
  return ChunkReader(from_bytes(encoder.take())).read(kFirstChunkOffset).payload;
}

std::string RecordingTest::verdict() {
  Playback playback = open_playback(path);
  while (playback.step()) {
  }
  return playback.flaw() ? playback.flaw()->message : "sound";
}

}  // namespace sortie::recording
