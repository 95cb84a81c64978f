// Doom-style things: they rest on the ground, fall, slide when thrown, and once alert may walk and fire.
#pragma once

#include "sim/things/advance.h"

namespace sortie::sim {

constexpr bool faces_left(const Thing& prop) { return prop.transform == Transform::Mirror; }

// Stops a prop's sideways motion, and turns it round if it was walking that way.
void turn_back(const World& world, Thing& prop);

// Whether its moves would change nothing.
bool prop_is_at_rest(const World& world, const Thing& prop);

Fate move_prop(Step& step, Thing& prop);

}  // namespace sortie::sim
