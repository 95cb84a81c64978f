// Sopwith's explosion: a ring of fragments, each a thing that can bring a plane down. It is here and not in
// explosion/ because it flies as soon as the harm is applied.
#pragma once

#include "sim/tick/context.h"

namespace sortie::sim {

void scatter_debris(TickContext& ctx, Explosion& explosion);

}  // namespace sortie::sim
