// What thin clients are shown of a world: all of it, what a tick changed, how its explosions look, and what a
// player's keys are about to do.
#pragma once

#include <cstddef>
#include <span>

#include "sim/world/event.h"
#include "sim/world/input.h"
#include "sim/world/world.h"
#include "sortie/v1/wire.pb.h"

namespace sortie::view {

void write_view(const sim::World& world, v1::View& out);

// What a client that has the view of `before` needs to have that of `after`.
void write_changes(const sim::State& before, const sim::World& after, v1::View& out);

// Its parts: one row of the table of things, the ground, and all else.
void write_row_changes(const sim::State& before, const sim::World& after, std::size_t slot, v1::View& out);
void write_ground_changes(const sim::State& before, const sim::State& after, v1::View& out);
void write_other_changes(const sim::State& before, const sim::World& after, v1::View& out);

// Of a tick that has a great many, only the first are drawn.
void write_explosions(const sim::World& world, const sim::Events& events, v1::SealedTick& out);

// Plays a tick for each of a seat's `keys` on a copy of the world, while the others press nothing. Whether a
// plane is lost or replaced is for a sealed tick to say, so one that would be is left out.
v1::Envelope preview_of(const sim::World& world, int seat, std::span<const sim::Input> keys);

}  // namespace sortie::view
