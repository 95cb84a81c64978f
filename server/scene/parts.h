// Reads the parts of a scene's world, and gives what a file leaves out its default. The writer asks the same
// functions what it can leave out.
#pragma once

#include <cstdint>
#include <vector>

#include "scene/keys.h"

namespace sortie::scene {

// How far the counts have got that give things their order, as the list is read from the top.
struct Counters {
  std::uint32_t next_rank = 0;
  std::uint64_t last_link = 0;

  void pass(const sim::Thing& thing);
};

// What is there before any thing is listed: the planes, and perhaps the things that the mission places.
std::vector<sim::Thing> first_things(const sim::World& start, bool mission_things);

// Its id is 0 unless the object gives one, or it is a plane.
Entry read_entry(const Field& object, const sim::World& start, Counters counters);

sim::Explosion read_explosion(const Field& object, const sim::World& start);

// The first tick's state with these things, which have their ids, and the counts that follow from them.
sim::State state_with(const sim::World& start, const std::vector<sim::Thing>& things);

}  // namespace sortie::scene
