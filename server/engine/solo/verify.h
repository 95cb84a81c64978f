// Works out a solo game's score and awards again, from nothing but the recordings of its levels.
#pragma once

#include <span>
#include <string>

#include "recording/playback.h"
#include "solo/career.h"

namespace sortie::solo {

struct Verdict {
  Career career;
  int level = 0;         // the last
  std::string flaw;      // why they are not one whole game; empty if they are
  std::string unranked;  // why it could be no high score; empty if it could
};

// The levels may come in any order. `standard` is the standard mission.
Verdict verify(std::span<recording::Playback> levels, const sim::Mission& standard);

}  // namespace sortie::solo
