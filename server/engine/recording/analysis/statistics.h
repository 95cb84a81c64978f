// Counts what happened in a recording, beyond what its scoreboard says.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "recording/playback.h"

namespace sortie::recording {

// By the name of an event's type, a kind or an explosion.
using Counts = std::map<std::string, std::uint64_t>;

struct SeatStatistics {
  std::uint64_t airborne_ticks = 0;
  std::uint64_t late_ticks = 0;
  std::uint64_t autopilot_ticks = 0;
  std::uint64_t landings = 0;
  std::uint64_t stalls = 0;
  Counts launched;   // Shots, bombs, missiles and flares.
  Counts destroyed;  // What it was blamed for, other than its own plane.
};

struct Statistics {
  Counts events;
  Counts explosions;
  Counts destroyed;
  int most_things = 0;
  std::vector<SeatStatistics> seats;
};

// Plays from the present tick to the end.
Statistics gather_statistics(Playback& playback);

}  // namespace sortie::recording
