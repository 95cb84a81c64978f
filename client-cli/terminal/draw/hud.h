// The strips above and below the view: standings and clock, the minimap, and the gauges.
#pragma once

#include "client-cli/terminal/draw/camera.h"

namespace sortie::terminal {

// The best score first.
std::vector<int> seats_by_score(const sim::World& world);

// "4:07", or "1:04:07", at the rules' ten ticks a second.
std::string clock_text(sim::Tick ticks);

// As many of the leaders as fit, always with the followed seat, and then `status` at the right.
void draw_score_bar(Screen& screen, int row, const sim::World& world, const std::vector<std::string>& names,
                    int followed, const Line& status);

// The whole map, with the columns from `left` to `right` marked as in view.
void draw_minimap(Canvas& canvas, const client::Interpolation& interpolation, int followed, double left,
                  double right);

void draw_gauges(Screen& screen, int row, const sim::World& world, int followed);

}  // namespace sortie::terminal
