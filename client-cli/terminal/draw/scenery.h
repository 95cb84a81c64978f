// Draws a world: its sky, ground and walls, and the things in it.
#pragma once

#include "client-cli/terminal/draw/painter.h"

namespace sortie::terminal {

// `sky` is its colour, which a fireball can flash.
void draw_sky(const Painter& painter, const sim::World& world, Colour sky);
void draw_ground(const Painter& painter, const sim::World& world);
// The followed plane is white, so that it can be found in a crowd.
void draw_things(const Painter& painter, const client::Interpolation& interpolation, int followed);

// A name over each plane but the followed one, and a pointer at the edge to the nearest enemy out of view on
// either side.
void draw_plane_labels(const Painter& painter, const client::Interpolation& interpolation,
                       const std::vector<std::string>& names, int followed);

}  // namespace sortie::terminal
