// Names for the things and explosions of a scene that tell them apart.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "fuzz/core/scene.h"

namespace sortie::fuzz {

// "nobody", "seat 1" or "seats 1, 2".
std::string seats_text(sim::SeatSet seats);

// "ox 12", "seat 1's plane", or "a new shot" for what was not in the world `before`.
std::string name_of(const sim::World& before, sim::ThingId thing, int kind);

// Of the explosion at that place in the world's list: "the blast" or, among others of its type, "blast A".
std::string name_of_explosion(const sim::World& before, int index);

// Of an explosion of an outcome: as above if it was in the world `before`, or else "the blast at (12, 30)".
std::string name_of_explosion(const sim::World& before, const sim::Explosion& explosion);

// Gives each explosion a cause of its own, which changes no outcome, so that events lead back to it.
Scene with_traceable_explosions(Scene scene);

// Of the explosion that did what an event says. `before` is of a scene with traceable explosions.
std::string name_of_explosion_behind(const sim::World& before, const sim::Events& events, int index);

// What each item of a list stands for, no two alike: "ox 12 moves", "bomb 7 hits ox 12", "blast A takes
// effect".
std::vector<std::string> steps_of(const sim::World& before, sim::ChoicePoint point,
                                  std::span<const sim::Item> items);

}  // namespace sortie::fuzz
