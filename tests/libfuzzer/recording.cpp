// Recordings, and the setups and snapshots in them, which keyframes carry too.
#include <optional>
#include <utility>
#include <vector>

#include "chunks.h"
#include "codec/state.h"
#include "mutate_message.h"
#include "recording/playback.h"
#include "recording/result.h"
#include "sim/world/hash.h"
#include "sortie/v1/recording.pb.h"
#include "sortie/v1/wire.pb.h"
#include "target.h"

namespace sortie::libfuzzer {
namespace {

using recording::Chunk;
using recording::ChunkKind;

// Its size chooses what is done with it.
bool run_recording(std::string_view input) {
  std::optional<recording::Playback> playback;
  try {
    playback.emplace(recording::from_bytes(std::string(input)));
  } catch (const recording::BadRecording&) {
    return false;
  }
  if (input.size() % 4 == 0) {
    read_result(*playback);
  } else if (input.size() % 4 == 1) {
    playback->seek(playback->last_tick());
    playback->jump_before(playback->last_tick());
    playback->ledger();
  } else {
    while (playback->step()) {
    }
  }
  expect(playback->world().tick <= playback->last_tick(), "playback stays inside the recording");
  return true;
}

// So that a changed world is played, and not refused for its hash.
void mend_hash(const v1::Setup& setup, v1::RecordedSnapshot& snapshot) try {
  const auto stage = codec::decode_stage(setup);
  snapshot.set_hash(sim::state_hash(snapshot.has_state() ? codec::decode_world(stage, snapshot.state())
                                                         : sim::make_world(stage)));
} catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the target meets it too.
}

void add_mutated(const Chunk& chunk, const Chunk& first, recording::ChunkEncoder& encoder, Mutator& mutator) {
  const auto message = message_for(chunk.kind);
  unpack(chunk, *message);
  mutate_message(*message, mutator);
  if (auto* const header = dynamic_cast<v1::RecordingHeader*>(message.get());
      header != nullptr && mutator.one_in(2)) {
    mend_hash(header->setup(), *header->mutable_start());
  }
  if (auto* const snapshot = dynamic_cast<v1::RecordedSnapshot*>(message.get());
      snapshot != nullptr && mutator.one_in(2)) {
    v1::RecordingHeader header;
    unpack(first, header);
    mend_hash(header.setup(), *snapshot);
  }
  encoder.add(chunk.kind, chunk.tick, *message);
}

// Changes one chunk, and mends the compression and the checksums around it.
std::string mutate_recording(std::string_view input, Mutator& mutator) try {
  if (mutator.one_in(16)) return {};
  const std::vector<Chunk> chunks = chunks_of(input);
  const Chunk& victim = mutator.pick(chunks);
  recording::ChunkEncoder encoder;
  for (const Chunk& chunk : chunks) {
    const int choice = &chunk == &victim ? mutator.below(16) : -1;
    const Chunk& other = mutator.pick(chunks);
    if (choice <= 0) encoder.add_payload(chunk.kind, chunk.tick, chunk.payload);
    if (choice == 0 || choice == 1) encoder.add_payload(other.kind, chunk.tick, other.payload);
    if (choice == 2)
      encoder.add_payload(chunk.kind, static_cast<sim::Tick>(mutator.number(chunk.tick)), chunk.payload);
    if (choice == 3) encoder.add_payload(chunk.kind, chunk.tick, Mutator::bytes(chunk.payload));
    if (choice > 4 && chunk.kind != ChunkKind::End) add_mutated(chunk, chunks.front(), encoder, mutator);
  }
  return encoder.take();
} catch (const std::runtime_error&) {
  return {};
}

bool run_snapshot(std::string_view input) {
  v1::Keyframe keyframe;
  if (!codec::parse(input, keyframe)) return false;
  std::optional<sim::World> world;
  try {
    const auto stage = codec::decode_stage(keyframe.setup());
    world = keyframe.has_state() ? codec::decode_world(stage, keyframe.state()) : sim::make_world(stage);
  } catch (const sim::InvalidData&) {
    return false;
  }
  play_ticks(*world, 4);
  return true;
}

Seeds snapshot_seeds() {
  std::vector<v1::Keyframe> keyframes;
  for (const sim::World& world : seed_worlds()) {
    v1::Keyframe& keyframe = keyframes.emplace_back();
    codec::encode(world.stage->setup, *keyframe.mutable_setup());
    if (world.tick > 0) codec::encode(world.state(), *keyframe.mutable_state());
  }
  return serialized(keyframes);
}

}  // namespace

std::vector<Target> recording_targets() {
  return {{"recording", run_recording, mutate_recording, seed_recordings, protobuf_dictionary},
          {"snapshot", run_snapshot, mutate_as<v1::Keyframe>, snapshot_seeds, protobuf_dictionary}};
}

}  // namespace sortie::libfuzzer
