// Which part of the world is in view, and where its points fall on a canvas.
#pragma once

#include <cmath>
#include <optional>

#include "client-cli/terminal/draw/canvas.h"
#include "client/client.h"

namespace sortie::terminal {

// In the world's pixels, with y upwards.
struct Point {
  double x = 0;
  double y = 0;
};

constexpr Point point_of(sim::Pixel pixel) {
  return {static_cast<double>(pixel.x), static_cast<double>(pixel.y)};
}

// Where the top-left pixel of a thing in the later world is, part of the way between the ticks.
Point corner_in(const client::Interpolation& interpolation, const sim::Thing& thing);
Point centre_in(const client::Interpolation& interpolation, const sim::Thing& thing);

struct Viewport {
  double left = 0;
  double top = 0;
  double scale = 1;  // pixels to a dot

  [[nodiscard]] int dot_x(double x) const { return static_cast<int>(std::floor((x - left) / scale)); }
  [[nodiscard]] int dot_y(double y) const { return static_cast<int>(std::floor((top - y) / scale)); }
  // The middle of a dot.
  [[nodiscard]] Point point_at(int x, int y) const {
    return {left + (x + 0.5) * scale, top - (y + 0.5) * scale};
  }
};

// Follows a plane, looking ahead of it.
class Camera {
 public:
  // `seconds` have passed since the last call.
  Viewport follow(const client::Interpolation& interpolation, int seat, const Canvas& canvas, double seconds);

 private:
  std::optional<double> lead_;  // from the plane to the middle of the view, as a share of the view's width
};

}  // namespace sortie::terminal
