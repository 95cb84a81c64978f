// How a mission's objectives stand, put to people. It is worked out from the data, once for all clients.
#pragma once

#include <string>
#include <vector>

#include "sim/world/world.h"

namespace sortie::codec {

// A piece of a line. The mission's own words in it are safe to print.
struct Phrase {
  std::string text;
  int side = sim::kNeutral;  // whose colour it has
  int seat = sim::kNone;     // whose pilot's name comes before it
};

// "captures ●2 ▲1 of 3 · Ann has the banner", as this seat sees it. Empty if there is nothing to say.
std::vector<Phrase> progress_line(const sim::World& world, int seat);

// Indices of the zones that this seat's plane would set off a trigger in, as things stand.
std::vector<int> live_zones(const sim::World& world, int seat);

// Whose colour a zone has: its holder's, or else its own side's.
int side_of_zone(const sim::World& world, int zone);

// The props that triggers watch or planes carry, which are worth a mark on the map.
std::vector<const sim::Thing*> marked_things(const sim::World& world);

// False if all of the above are as they were for `before`.
bool progress_changed(const sim::State& before, const sim::World& after);

// The mission's briefing, or else its description. It may be empty.
std::string briefing_text(const sim::Mission& mission);

}  // namespace sortie::codec
