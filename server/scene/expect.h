// Checks what a scene expects against what comes of it in the natural order.
#pragma once

#include "scene/keys.h"
#include "scene/scene_file.h"

namespace sortie::scene {

// Fills in the file's expected findings and unmet expectations. `start` is the mission's first world.
void read_expectations(const Field& expect, const sim::World& start, SceneFile& file);

}  // namespace sortie::scene
