// Which bits of an input last, and which are single presses. The server fills in a missing input by this, and
// clients guess by it what the others will do.
#pragma once

#include "sim/world/input.h"

namespace sortie::wire {

inline constexpr sim::Input kHeldBits = sim::input::kThrottleUp | sim::input::kThrottleDown |
                                        sim::input::kPullUp | sim::input::kPushDown |
                                        sim::input::kScreenPitch | sim::input::kGun | sim::input::kHome;

}  // namespace sortie::wire
