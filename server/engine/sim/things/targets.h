// The moves of targets and balloons.
#pragma once

#include "sim/things/advance.h"

namespace sortie::sim {

Fate move_target(Step& step, Thing& target);
Fate move_balloon(Step& step, Thing& balloon);

}  // namespace sortie::sim
