// When to use each weapon: a pilot imagines the shot, missile or bomb in flight, and lets it go if it would
// hit.
#pragma once

#include "pilot/situation.h"

namespace sortie::pilot {

// Where to point the plane to hit the quarry.
sim::Pixel aiming_point(const Situation& me, const sim::Thing& quarry);

// The gun and missile bits.
sim::Input fire_at(const Situation& me, const sim::Thing& quarry);

// Whether a bomb let go now would fall on a prize.
bool has_bomb_on_target(const Situation& me);

// Whether an enemy's missile is closing from behind, where a flare can meet it.
bool wants_flare(const Situation& me);

}  // namespace sortie::pilot
