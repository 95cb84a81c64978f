// Guesses where things will be on ticks that are not sealed yet. Only motion is guessed: nothing is fired,
// hit or scored, so there is never an explosion to take back. Each guess starts afresh from the sealed world.
#pragma once

#include <deque>
#include <span>
#include <vector>

#include "sim/world/input.h"
#include "sim/world/world.h"

namespace sortie::client {

// One tick of motion alone, with an input for each seat.
void coast_world(sim::World& world, std::span<const sim::Input> inputs);

class Prediction {
 public:
  // Notes an input that is on its way. Their ticks rise.
  void sent(sim::Tick tick, sim::Input keys) { pending_.push_back({tick, keys}); }
  void forget_before(sim::Tick tick);
  void forget() { pending_.clear(); }
  [[nodiscard]] bool empty() const { return pending_.empty(); }

  // For the world's next tick: `seat` flies by the inputs that were sent, and the others keep holding what
  // they held in `last`.
  [[nodiscard]] std::vector<sim::Input> inputs_for(const sim::World& world, int seat,
                                                   std::span<const sim::Input> last) const;
  // Coasts a copy of the sealed world on by those until it has played `tick` ticks.
  void roll(sim::World& world, sim::Tick tick, int seat, std::span<const sim::Input> last) const;

 private:
  struct Sent {
    sim::Tick tick = 0;
    sim::Input keys = 0;
  };

  [[nodiscard]] sim::Input own_keys(sim::Tick tick, sim::Input last) const;

  std::deque<Sent> pending_;
};

}  // namespace sortie::client
