// Plays one tick. A match is this function applied again and again to the world from `make_world`.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "sim/world/event.h"
#include "sim/world/input.h"
#include "sim/world/schedule.h"
#include "sim/world/world.h"

namespace sortie::sim {

// Working memory. It carries nothing from one tick to the next, so one serves any number of worlds.
class Scratch {
 public:
  struct Buffers;

  Scratch();
  Scratch(Scratch&&) noexcept;
  Scratch& operator=(Scratch&&) noexcept;
  ~Scratch();

  [[nodiscard]] Buffers& buffers() { return *buffers_; }

 private:
  std::unique_ptr<Buffers> buffers_;
};

// What a tick found on its way, for tools that study it.
struct Trace {
  // Every list of two or more items whose order was open, as they came.
  std::vector<Choice> choices;
  // With `keep_moved` set, the world as it was between the moves and the search for contacts.
  bool keep_moved = false;
  World moved;
  // The touching pairs that the search found, in the sweep's order.
  std::vector<std::pair<ThingId, ThingId>> contacts;
};

// Advances the world by one tick and replaces `events` with what happened. A seat beyond the end of `inputs`
// presses nothing. A world that is over can still be stepped, but keeps its result.
void step(World& world, std::span<const Input> inputs, const Schedule& schedule, Scratch& scratch,
          Events& events, Trace* trace = nullptr);

}  // namespace sortie::sim
