// Paints shapes that are given in the world's pixels onto a canvas.
#pragma once

#include <algorithm>

#include "client-cli/terminal/draw/camera.h"

namespace sortie::terminal {

struct Painter {
  Canvas& canvas;
  Viewport view;

  void particle(Point at, Colour colour) const {
    canvas.set(Layer::Particles, view.dot_x(at.x), view.dot_y(at.y), colour);
  }
  void line(Layer layer, Point from, Point to, Colour colour) const;
  void label(Point at, std::string text, TextStyle style) const;
  void sprite(const sim::Stage& stage, int picture, Point corner, SideColours colours) const;

  [[nodiscard]] bool sees(Point centre, double reach) const;

  // Fills the dots within `reach` of the centre with `shade(dx, dy)`, where that is a colour. Without colour,
  // every other dot is set instead.
  void glow(Point centre, double reach, auto&& shade) const {
    const int last_x = std::min(view.dot_x(centre.x + reach), canvas.width() - 1);
    const int last_y = std::min(view.dot_y(centre.y - reach), canvas.height() - 1);
    for (int y = std::max(view.dot_y(centre.y + reach), 0); y <= last_y; ++y) {
      for (int x = std::max(view.dot_x(centre.x - reach), 0); x <= last_x; ++x) {
        const Point at = view.point_at(x, y);
        const Colour colour = shade(at.x - centre.x, at.y - centre.y);
        if (colour != colour::kNone && (canvas.in_colour() || (x + y) % 2 == 0))
          canvas.set(canvas.in_colour() ? Layer::Backdrop : Layer::Particles, x, y, colour);
      }
    }
  }
};

// From 0 up to 1, and always the same for the same numbers. For looks only.
double noise(std::int64_t a, std::int64_t b, std::int64_t c = 0);

}  // namespace sortie::terminal
