// The moves of everything that is fired, dropped or blown off.
#pragma once

#include "sim/things/advance.h"

namespace sortie::sim {

// A shot is young on the tick that it is fired, and then it and planes ignore each other.
constexpr bool is_young_shot(const Thing& thing) {
  return thing.category == Category::Shot && thing.timer >= kShotLife - 1;
}

Fate move_shot(Step& step, Thing& shot);
Fate move_bomb(Step& step, Thing& bomb);
Fate move_missile(Step& step, Thing& missile);
Fate move_flare(Step& step, Thing& flare);
Fate move_debris(Step& step, Thing& piece);
Fate move_rocket(Step& step, Thing& rocket);

}  // namespace sortie::sim
