// Takes from a scene all that a finding does not need.
#pragma once

#include "fuzz/finding/reproduce.h"

namespace sortie::fuzz {

// Changes the scene and its witness together. Unless the scene is so large that the budget of tries runs
// out, no single thing, explosion or key can be taken from the result without losing the signature.
// What is left is as plain as the signature allows, and numbered from the start.
void shrink(Scene& scene, Witness& witness, Reproducer& reproducer);

}  // namespace sortie::fuzz
