// A tick as a server has it: every bot's decision, the step and the hash.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "pilot/pilot.h"
#include "sim/step.h"
#include "sim/world/hash.h"

namespace sortie::worst_tick {

class BotMatch {
 public:
  explicit BotMatch(sim::Setup setup) : world_(sim::make_world(sim::make_stage(std::move(setup)))) {}

  // Every other seat also holds all its triggers down, as a player can.
  std::uint64_t play_tick() {
    using namespace sim::input;
    for (int seat = 0; seat < world_.stage->seats(); ++seat) {
      inputs_[seat] =
          pilot::fly(world_, seat, pilot::Skill::Ace) | (seat % 2 == 0 ? 0 : kGun | kBomb | kMissile);
    }
    sim::step(world_, inputs_, {}, scratch_, events_);
    return sim::state_hash(world_);
  }

 private:
  sim::World world_;
  std::vector<sim::Input> inputs_ = std::vector<sim::Input>(sim::kMaxSeats);
  sim::Scratch scratch_;
  sim::Events events_;
};

}  // namespace sortie::worst_tick
