// What sets the skill levels apart. They all share one way of flying.
#pragma once

#include <array>

#include "pilot/pilot.h"

namespace sortie::pilot {

struct Traits {
  // The share of ticks on which it corrects its course in a fight, and on which it takes a shot that it has.
  int steering_percent = 0;
  int trigger_percent = 0;
  int haste_percent = 100;     // of its best speed, on the way to a zone or a pickup
  bool leads_target = false;   // aims where the target will be
  bool uses_missiles = false;  // and steers out of the way of missiles and rockets
  bool dodges_fire = false;    // steers out of the way of shots, and drops flares
  bool lands_when_wounded = false;
};

constexpr Traits traits_of(Skill skill) {
  constexpr std::array<Traits, sim::kCountOf<Skill>> kTraits{{
      {.steering_percent = 40, .trigger_percent = 25, .haste_percent = 75},
      {.steering_percent = 75, .trigger_percent = 65, .leads_target = true, .uses_missiles = true},
      {.steering_percent = 95,
       .trigger_percent = 100,
       .leads_target = true,
       .uses_missiles = true,
       .dodges_fire = true,
       .lands_when_wounded = true},
  }};
  return kTraits[static_cast<int>(skill)];
}

}  // namespace sortie::pilot
