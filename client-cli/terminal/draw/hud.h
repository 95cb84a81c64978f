// The instruments: the clock, the minimap and the gauges.
#pragma once

#include "client-cli/terminal/draw/camera.h"

namespace sortie::terminal {

// "4:07", or "1:04:07", at the rules' ten ticks a second.
std::string clock_text(sim::Tick ticks);

// The whole map, with the columns from `left` to `right` marked as in view.
void draw_minimap(Canvas& canvas, const client::Interpolation& interpolation, int followed, double left,
                  double right);

void draw_gauges(Screen& screen, int row, const sim::World& world, int followed);

}  // namespace sortie::terminal
