// Turns a world that is being played into the messages that src/core/world_view.js and motion.js draw.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "client/preview.h"
#include "entries/entry.h"
#include "sortie/v1/wire.pb.h"

namespace sortie::web {

class Presenter {
 public:
  void write_keyframe(const sim::World& world, v1::Keyframe& out);
  // All that has changed since the last of either.
  void write_tick(const sim::World& world, const sim::Events& events, std::span<const std::string> names,
                  v1::SealedTick& out);

  // Adds `fraction` and, unless the page has them already, `from` and `to` as changes to the last tick.
  void add_motion(const client::Interpolation& interpolation, Reply& reply);

 private:
  sim::World shown_;
  std::optional<sim::State> from_;
  sim::State to_;
};

}  // namespace sortie::web
