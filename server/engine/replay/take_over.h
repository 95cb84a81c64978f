// Flying on from a tick of a recording, as a practice game.
#pragma once

#include <optional>
#include <string>

#include "client/practice.h"
#include "recording/source.h"

namespace sortie::replay {

struct TakeOver {
  sim::Tick tick = 0;
  int seat = 0;
  std::string name;
  // Without them the others press their recorded keys, and when those run out bots fly.
  std::optional<pilot::Skill> bots;
};

// Throws recording::BadRecording, or std::out_of_range if there is no such seat.
client::PracticeOptions take_over(recording::Source source, const TakeOver& choice);

}  // namespace sortie::replay
