// Decides what a pilot is doing on this tick: rearming, going home, fighting or bombing, and so where to fly.
#pragma once

#include <optional>

#include "pilot/steering.h"

namespace sortie::pilot {

struct Decision {
  std::optional<Course> course;        // empty to stay on the runway
  const sim::Thing* target = nullptr;  // to shoot at
  bool bombing = false;
};

Decision decide(const PilotContext& me);

Decision decide_as_guard(const PilotContext& me, int intruder_seat);

// Whether destroying this building, balloon or prop earns the pilot points.
bool is_objective(const sim::World& world, const sim::Thing& plane, const sim::Thing& thing);

}  // namespace sortie::pilot
