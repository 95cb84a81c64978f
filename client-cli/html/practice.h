// A page in one file, in which a person flies against bots with no server.
#pragma once

#include <memory>
#include <string>

#include "pilot/pilot.h"
#include "sim/mission/stage.h"

namespace sortie::web {

struct PracticePage {
  std::shared_ptr<const sim::Stage> stage;
  std::string name;  // The player's, who has the first seat.
  pilot::Skill skill = pilot::kDefaultSkill;
  double tick_rate = 0;
  bool reseed = false;  // Each game has a new seed.
};

std::string export_practice(const PracticePage& page);

}  // namespace sortie::web
