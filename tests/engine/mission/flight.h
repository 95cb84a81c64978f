// Shared by the mission tests: playing a mission, and keeping what happened.
#pragma once

#include <algorithm>
#include <vector>

#include "pilot/pilot.h"
#include "sim/step.h"

namespace sortie::mission {

class Flight {
 public:
  Flight(const sim::Mission& mission, int seats, sim::Ruleset ruleset = sim::Ruleset::Fair,
         std::uint64_t seed = 1)
      : world(sim::make_world(sim::make_stage(sim::make_setup(mission, ruleset, seats, seed)))) {}

  sim::World world;
  std::vector<sim::Event> events;

  // `input_of(seat)` is asked afresh on each tick.
  void play(int ticks, const auto& input_of) {
    sim::Scratch scratch;
    sim::Events latest;
    std::vector<sim::Input> inputs(world.seats.size());
    for (int tick = 0; tick < ticks && !world.over(); ++tick) {
      for (std::size_t seat = 0; seat < inputs.size(); ++seat)
        inputs[seat] = input_of(static_cast<int>(seat));
      sim::step(world, inputs, {}, scratch, latest);
      events.insert(events.end(), latest.begin(), latest.end());
    }
  }

  void hold(int ticks, sim::Input input) {
    play(ticks, [=](int /*seat*/) { return input; });
  }

  void let_bots_fly(int ticks) {
    play(ticks, [&](int seat) { return pilot::fly(world, seat); });
  }

  [[nodiscard]] int count(sim::EventType type) const {
    return static_cast<int>(std::ranges::count(events, type, &sim::Event::type));
  }

  [[nodiscard]] bool is(int kind, sim::Category category) const {
    return kind != sim::kNone && world.stage->kinds[kind].category == category;
  }
};

}  // namespace sortie::mission
