// Arranges a scene so that one of the mission's triggers is about to fire. Done for several triggers or
// seats, it brings about the ties and chains in which their order could matter.
#pragma once

#include "fuzz/source/scene_builder.h"

namespace sortie::fuzz {

struct TriggerSpec {
  int trigger = 0;
  int seat = 0;     // for which it is to fire
  int heading = 0;  // of that seat's plane
  int offset = 0;   // pixels to the right of where its plane would otherwise be
};

// It fires on the scene's tick, unless the ground or the rest of the scene is in the way.
void prime_trigger(Scene& scene, const TriggerSpec& spec, SceneBuilder& builder);

// Puts every counter that a trigger waits for one step short of that trigger's value.
void bring_counters_to_the_brink(sim::World& world);

// In the air, where the ground is lowest among the places that are out of sight of the runways.
sim::Pixel open_air(const sim::World& world);

}  // namespace sortie::fuzz
