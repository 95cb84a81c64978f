// A client's copy of the server's world, played from the sealed inputs and checked against every hash.
#pragma once

#include <optional>
#include <vector>

#include "client/client.h"
#include "sim/step.h"
#include "wire/framing.h"

namespace sortie::client {

// Whatever makes no sense throws wire::ProtocolError or sim::InvalidData.
class Replica {
 public:
  // Takes the server's world. If that ends a desync, says what had gone wrong.
  std::optional<Desync> load(const v1::Keyframe& keyframe);

  // False if the hash is wrong. The replica is then desynced, and plays nothing more until the next
  // keyframe.
  bool play(const v1::SealedTick& tick);

  [[nodiscard]] bool loaded() const { return world_.stage != nullptr; }
  [[nodiscard]] bool desynced() const { return desync_.has_value(); }
  [[nodiscard]] const sim::World& world() const { return world_; }
  sim::World& world() { return world_; }
  // Of the last tick played: the world before it, its inputs and its events.
  [[nodiscard]] const sim::World& previous() const { return previous_; }
  [[nodiscard]] const std::vector<sim::Input>& inputs() const { return inputs_; }
  [[nodiscard]] const sim::Events& events() const { return events_; }

 private:
  sim::World world_;
  sim::World previous_;
  std::vector<sim::Input> inputs_;
  sim::Scratch scratch_;
  sim::Events events_;
  std::optional<Desync> desync_;
};

}  // namespace sortie::client
