// Sopwith's explosion: a ring of fragments, each a thing that can bring a plane down.
#pragma once

#include "sim/tick/context.h"

namespace sortie::sim {

void scatter_debris(Step& step, Explosion explosion);

}  // namespace sortie::sim
