// What a caller lends to `step` besides the world: its working memory, and optionally a trace.
#pragma once

#include <memory>
#include <utility>
#include <vector>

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

}  // namespace sortie::sim
