// Where each weapon starts and how fast. These only make the thing, so pilots can use them to aim.
#pragma once

#include "sim/flight/flight.h"

namespace sortie::sim {

// A shot or rocket that starts at the shooter's middle, edged outwards until its first move clears the
// shooter.
Thing make_shot(const Stage& stage, int kind, const Thing& shooter, Vector velocity);

Thing make_gun_shot(const Stage& stage, const Thing& plane, const FiringPose& pose);
Thing make_bomb(const Stage& stage, const Thing& plane, const FiringPose& pose);
Thing make_missile(const Stage& stage, const Thing& plane, const FiringPose& pose);
Thing make_flare(const Stage& stage, const Thing& plane, const FiringPose& pose);

}  // namespace sortie::sim
