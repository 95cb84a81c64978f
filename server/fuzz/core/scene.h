// One tick that is about to be played, and what comes of it.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/step.h"

namespace sortie::fuzz {

struct Scene {
  sim::World world;
  std::vector<sim::Input> inputs;  // by seat
};

struct Outcome {
  sim::World world;
  sim::Events events;
};

// Plays the tick on a fork of the world. An outcome that is used again keeps its memory.
inline void play(const Scene& scene, const sim::Schedule& schedule, sim::Scratch& scratch, Outcome& outcome,
                 sim::Trace* trace = nullptr) {
  outcome.world = scene.world;
  sim::step(outcome.world, scene.inputs, schedule, scratch, outcome.events, trace);
}

// A plane is never removed; one that is out takes no part in anything.
constexpr bool in_play(const sim::Thing& thing) { return thing.exists() && thing.status != sim::Status::Out; }

// The things in play, counting each explosion that is waiting or running as one.
inline int population(const sim::World& world) {
  int count = world.thing_count() + static_cast<int>(world.explosions.size());
  for (int seat = 0; seat < world.stage->seats(); ++seat) count -= in_play(world.plane_of(seat)) ? 0 : 1;
  return count;
}

}  // namespace sortie::fuzz
