#include "client/replica.h"

#include <utility>

#include <fmt/format.h>

#include "codec/difference.h"
#include "codec/state.h"
#include "sim/world/hash.h"

namespace sortie::client {
namespace {

std::string describe_difference(const sim::World& ours, const sim::World& theirs) {
  if (ours.tick != theirs.tick) return "unknown: the server no longer remembers that tick";
  const auto difference = codec::first_difference(*theirs.stage, ours, theirs);
  return difference ? codec::to_string(*difference) : "none in the state, so the hash itself went wrong";
}

}  // namespace

std::optional<Desync> Replica::load(const v1::Keyframe& keyframe) {
  if (!keyframe.has_setup() && !loaded())
    throw wire::ProtocolError(v1::Error::INVALID, "the first keyframe has no setup");
  sim::World fresh = codec::decode_world(
      keyframe.has_setup() ? codec::decode_stage(keyframe.setup()) : world_.stage, keyframe.state());
  if (fresh.tick != keyframe.tick() || sim::state_hash(fresh) != keyframe.hash()) {
    throw wire::ProtocolError(
        v1::Error::INVALID,
        fmt::format("the snapshot of tick {} does not have its own hash", keyframe.tick()));
  }
  if (desync_) desync_->difference = describe_difference(world_, fresh);
  previous_ = world_ = std::move(fresh);
  inputs_.assign(world_.seats.size(), 0);
  return std::exchange(desync_, std::nullopt);
}

bool Replica::play(const v1::SealedTick& tick) {
  if (!loaded() || tick.tick() != world_.tick || tick.inputs_size() != std::ssize(world_.seats)) {
    throw wire::ProtocolError(v1::Error::INVALID,
                              fmt::format("tick {} is out of order, or lacks its inputs", tick.tick()));
  }
  inputs_.assign(tick.inputs().begin(), tick.inputs().end());
  previous_ = world_;
  sim::step(world_, inputs_, {}, scratch_, events_);
  const std::uint64_t hash = sim::state_hash(world_);
  if (hash != tick.hash()) desync_ = {.tick = tick.tick(), .our_hash = hash, .server_hash = tick.hash()};
  return !desync_;
}

}  // namespace sortie::client
