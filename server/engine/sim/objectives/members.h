// The placed things that the rules keep track of: which member a thing is, and putting one in its place.
#pragma once

#include "sim/tick/context.h"

namespace sortie::sim {

// That of its last thing, even if that is gone; none once the id has come round to another.
ThingId id_of_member(const World& world, int member);

// Call once in a tick, before `member_of`.
void index_members(TickContext& ctx);

// An index, or kNone. The thing may be gone.
int member_of(const TickContext& ctx, ThingId thing);
int group_of(const TickContext& ctx, ThingId thing);

// Makes a new thing for a member that has no living one, and clears its wreck away. Returns false if the
// world has no room.
bool spawn_member(TickContext& ctx, int member, std::span<const EventId> causes);

// Puts a member's living thing back in its place. A prop keeps its health.
void recall_member(TickContext& ctx, int member, std::span<const EventId> causes);

// Gives a thing to a seat's plane to carry, or puts it where that plane now holds it.
void load(World& world, Thing& thing, int seat);

// Parts a living thing from the plane that carries it, if any does.
void unload(World& world, Thing& thing);

}  // namespace sortie::sim
