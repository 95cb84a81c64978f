#include "action.h"

#include <stdexcept>
#include <utility>

#include <fmt/format.h>

namespace sortie::python {

sim::Input keys_of(std::span<const std::int64_t, kActionColumns.size()> action) {
  sim::Input keys = 0;
  for (std::size_t index = 0; index < action.size(); ++index) {
    const ActionColumn& column = kActionColumns[index];
    const std::int64_t choice = action[index];
    if (choice < 0 || choice >= column.choices()) {
      throw std::invalid_argument(fmt::format("an action's {} must be from 0 to {}, not {}", column.name,
                                              column.choices() - 1, choice));
    }
    keys |= std::array<sim::Input, 3>{0, column.keys[0], column.keys[1]}[choice];
  }
  return keys;
}

Action action_of(sim::Input keys, bool inverted) {
  Action action{};
  for (std::size_t index = 0; index < action.size(); ++index) {
    auto [first, second] = kActionColumns[index].keys;
    if (first == sim::input::kPullUp && inverted && sim::pressed(keys, sim::input::kScreenPitch))
      std::swap(first, second);
    if (sim::pressed(keys, first) != sim::pressed(keys, second))
      action[index] = sim::pressed(keys, first) ? 1 : 2;
  }
  return action;
}

void play_tick(sim::World& world, std::span<sim::Input> keys, sim::Scratch& scratch, sim::Events& events) {
  for (sim::Input& each : keys) each |= world.tick == 0 ? sim::input::kJoin : 0;
  sim::step(world, keys, {}, scratch, events);
}

}  // namespace sortie::python
