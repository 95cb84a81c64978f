// Two bots fly for a minute. It prints the hash that `sortie sim --ticks 600` ends on.
#include <iomanip>
#include <iostream>
#include <utility>
#include <vector>

#include "mission/load.h"
#include "pilot/pilot.h"
#include "sim/step.h"
#include "sim/world/hash.h"

int main() {
  using namespace sortie;
  constexpr int kSeats = 2;
  sim::Mission dogfight = mission::load("dogfight").mission;
  dogfight.game.time_limit = 600;
  sim::World world =
      sim::make_world(sim::make_stage(sim::make_setup(std::move(dogfight), sim::Ruleset::Fair, kSeats, 0)));

  sim::Scratch scratch;
  sim::Events events;
  std::vector<sim::Input> inputs(kSeats);
  while (!world.over()) {
    for (int seat = 0; seat < kSeats; ++seat)
      inputs[seat] = pilot::fly(world, seat) | (world.tick == 0 ? sim::input::kJoin : 0);
    sim::step(world, inputs, {}, scratch, events);
  }
  std::cout << std::hex << std::setfill('0') << std::setw(16) << sim::state_hash(world) << '\n';
}
