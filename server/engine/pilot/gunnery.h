// When to use each weapon: a pilot simulates a shot, missile or bomb, and releases it if it would hit.
#pragma once

#include "pilot/context.h"

namespace sortie::pilot {

// Where to point the plane to hit the target.
sim::Pixel aiming_point(const PilotContext& me, const sim::Thing& target);

// The gun and missile bits.
sim::Input fire_at(const PilotContext& me, const sim::Thing& target);

// Whether a bomb let go now would fall on an objective, or meet the `target`: one that moves, or
// that only a trigger makes worth it. That may be null.
bool has_bomb_on_target(const PilotContext& me, const sim::Thing* target);

// Whether an enemy's missile is closing from behind, where a flare can meet it.
bool wants_flare(const PilotContext& me);

}  // namespace sortie::pilot
