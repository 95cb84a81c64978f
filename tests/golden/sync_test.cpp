// Restores a snapshot and plays again on every tick, so that state which is missing from snapshots or from
// the hash shows on the first tick that it matters.
#include <gtest/gtest.h>

#include "codec/difference.h"
#include "codec/state.h"
#include "golden_files.h"
#include "recording/file.h"
#include "sim/step.h"
#include "sim/world/hash.h"
#include "sortie/v1/world.pb.h"

namespace sortie::recording {
namespace {

using Rebuild = sim::World (*)(const sim::World&);

sim::World through_a_snapshot(const sim::World& world) {
  v1::State message;
  codec::encode(world.state(), message);
  return codec::decode_world(world.stage, message);
}

// Fields that the hash leaves out get their defaults.
template <sim::Record T>
T hashed_part_of(const T& record) {
  T part;
  T::fields([&](std::string_view /*name*/, auto member, sim::FieldInfo info) {
    if (info.hashed) part.*member = record.*member;
  });
  return part;
}

sim::World through_the_hash(const sim::World& world) {
  sim::State state = hashed_part_of(world.state());
  for (sim::Thing& thing : state.things)
    thing = thing.exists() ? hashed_part_of(thing) : sim::Thing{.id = thing.id};
  for (sim::Seat& seat : state.seats) seat = hashed_part_of(seat);
  for (sim::Explosion& explosion : state.explosions) explosion = hashed_part_of(explosion);
  state.downings.resize(world.downings.size());
  return sim::restore(world.stage, std::move(state));
}

// Before each tick of each golden recording, rebuilds the world; after it, hands both outcomes to `agree`.
void rerun_every_tick(Rebuild rebuild, auto&& agree) {
  for (const auto& path : golden_files()) {
    Playback playback = open_playback(path);
    for (sim::World twin = rebuild(playback.world()); playback.step(); twin = rebuild(playback.world())) {
      sim::Scratch fresh_scratch;
      sim::Events events;
      sim::step(twin, playback.tick_inputs().inputs, playback.tick_inputs().schedule, fresh_scratch, events);
      ASSERT_TRUE(agree(playback, twin, events)) << path << ", tick " << events.tick();
    }
    EXPECT_FALSE(playback.flaw()) << path;
  }
}

testing::AssertionResult same_state(const sim::World& world, const sim::World& twin) {
  const auto difference = codec::first_difference(*world.stage, world, twin);
  return difference ? testing::AssertionFailure() << to_string(*difference) : testing::AssertionSuccess();
}

TEST(Sync, ASnapshotHoldsAllThatTheNextTickReads) {
  rerun_every_tick(through_a_snapshot,
                   [](const Playback& playback, const sim::World& twin, const sim::Events& events) {
                     if (events != playback.events())
                       return testing::AssertionFailure() << "the events differ";
                     return same_state(playback.world(), twin);
                   });
}

TEST(Sync, TheHashCoversAllThatTheNextHashDependsOn) {
  rerun_every_tick(through_the_hash,
                   [](const Playback& playback, const sim::World& twin, const sim::Events& /*events*/) {
                     if (sim::full_hash(twin) == sim::state_hash(playback.world()))
                       return testing::AssertionSuccess();
                     return testing::AssertionFailure()
                            << "the hashes differ: " << same_state(playback.world(), twin).message();
                   });
}

}  // namespace
}  // namespace sortie::recording
