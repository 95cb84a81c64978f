// A mission's objectives on the screen: zones, marks on the minimap, the line of progress and the briefing.
#pragma once

#include "client-cli/terminal/draw/painter.h"

namespace sortie::terminal {

// Those that are live for the followed seat are lit, and pointed at when out of sight.
void draw_zones(const Painter& painter, const sim::World& world, int followed);

// Empty for a mission with no objectives.
Line progress_of(const sim::World& world, const std::vector<std::string>& names, int followed);

// The widest that a briefing is set.
inline constexpr int kBriefingCells = 62;

// At most `room.rows` lines.
std::vector<Line> briefing_lines(const sim::Mission& mission, Size room);

}  // namespace sortie::terminal
