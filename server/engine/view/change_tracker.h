// Tells thin clients what each tick of one world changed, at a cost that follows what is awake.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/world/event.h"
#include "sim/world/world.h"
#include "sortie/v1/wire.pb.h"

namespace sortie::view {

class ChangeTracker {
 public:
  // Call before each tick whose changes will be asked for. `events` are those of the tick before. If that one
  // was not tracked, this copies the whole state.
  void begin_tick(const sim::World& world, const sim::Events& events);

  // What `write_changes` would give for the tick that was begun, which left this world and these events.
  void write(const sim::World& after, const sim::Events& events, v1::View& out);

 private:
  void list_stirred(const sim::World& after);

  sim::State before_;
  std::vector<std::uint32_t> awake_before_;
  std::vector<std::uint32_t> stirred_;  // Slots, kept for their memory.
};

}  // namespace sortie::view
