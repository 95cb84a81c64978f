// A plane's move: its seat's input, the flight model, its weapons, and its returns to the runway.
#pragma once

#include "sim/things/advance.h"

namespace sortie::sim {

inline constexpr int kShelterTicks = 20;

// Where a seat's plane would stand, as the ground is now.
Pixel runway_position(const World& world, int seat);

// Parks the plane on its runway, mended. Its stores stay as they are.
void park(World& world, Thing& plane);
// Gives a seat's new plane its stores and its protection.
void equip(World& world, int number);

// False if its next move is sure not to put it on the runway.
bool may_return_to_runway(const Thing& plane, const Seat& seat);

MoveResult move_plane(TickContext& ctx, Thing& plane);

}  // namespace sortie::sim
