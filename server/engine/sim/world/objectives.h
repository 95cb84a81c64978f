// Questions about a world's objectives. The rules, pilots and clients all ask these.
#pragma once

#include <span>

#include "sim/world/world.h"

namespace sortie::sim {

// Which of a counter's tallies is this seat's: 0, its side or its own number.
int owner_of(const Stage& stage, const StagedCounter& counter, int seat);
// The seats whose tally that is.
SeatSet seats_of_owner(const Stage& stage, const StagedCounter& counter, int owner);
// What a counter stands at for this seat.
const Tally& tally_of(const World& world, int counter, int seat);
int count_of(const World& world, int counter, int seat);

// The member's thing, or null if it is in reserve or gone.
const Thing* thing_of_member(const World& world, int member);
// The same, while it is alive, carried or not.
const Thing* living_member(const World& world, int member);
// What the seat's plane carries, or null.
const Thing* cargo_of(const World& world, int seat);

// Whether this plane would take the thing by touching it now.
bool may_take(const World& world, const Thing& plane, const Thing& thing);

// Whether any of its box is in one of these zones that admits its side.
bool is_in_zones(const World& world, std::span<const int> zones, const Thing& thing);

// Whether the trigger has firings left.
bool is_armed(const World& world, int trigger);
// Those of the seats whose counter is as the trigger asks. With no counter, or under Count, that is all.
SeatSet eligible_seats(const World& world, const StagedTrigger& trigger, SeatSet seats);

}  // namespace sortie::sim
