// What thin clients are shown of a world: all of it, what a tick changed, and how its explosions look.
#pragma once

#include "sim/world/event.h"
#include "sim/world/world.h"
#include "sortie/v1/wire.pb.h"

namespace sortie::match {

void write_view(const sim::World& world, v1::View& out);

// What a client that has the view of `before` needs to have that of `after`.
void write_changes(const sim::State& before, const sim::World& after, v1::View& out);

void write_explosions(const sim::World& world, const sim::Events& events, v1::SealedTick& out);

}  // namespace sortie::match
