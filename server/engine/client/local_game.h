// A game that one person plays with no server.
#pragma once

#include <string>
#include <vector>

#include "sim/world/event.h"
#include "sim/world/input.h"
#include "sim/world/world.h"
#include "sortie/v1/world.pb.h"

namespace sortie::client {

class LocalGame {
 public:
  LocalGame() = default;
  LocalGame(const LocalGame&) = delete;
  LocalGame& operator=(const LocalGame&) = delete;
  virtual ~LocalGame() = default;

  // Plays a tick with the player's keys.
  virtual void step(sim::Input keys) = 0;
  // What `step` would give every seat.
  [[nodiscard]] virtual std::vector<sim::Input> next_inputs(sim::Input keys) = 0;

  [[nodiscard]] virtual const sim::World& world() const = 0;
  // Of the last tick.
  [[nodiscard]] virtual const sim::Events& events() const = 0;
  [[nodiscard]] virtual int seat() const = 0;
  // By seat.
  [[nodiscard]] virtual std::vector<std::string> names() const = 0;
  [[nodiscard]] virtual v1::Scoreboard scoreboard() const = 0;
  // A whole .sortie file of the game so far, which may go on.
  [[nodiscard]] virtual std::string recording() = 0;
};

}  // namespace sortie::client
