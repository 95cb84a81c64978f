// A picture with two by four dots to a character cell, and the choice of the character that shows each cell
// best.
#pragma once

#include <array>
#include <vector>

#include "client-cli/terminal/draw/screen.h"

namespace sortie::terminal {

inline constexpr int kDotsAcross = 2;
inline constexpr int kDotsDown = 4;

// How things are drawn. Braille dots are finer, and blocks are bolder.
enum class Pixels : std::uint8_t { Dots, Blocks };

struct CanvasStyle {
  Pixels pixels = Pixels::Dots;
  bool in_colour = true;
};

// From back to front. A cell has only two colours, so what is in front decides how it is shown.
enum class Layer : std::uint8_t {
  Backdrop,   // sky, ground and flames; shown only in colour
  Particles,  // shots, sparks and smoke; always dots
  Things,
};

class Canvas {
 public:
  Canvas(const Area& area, CanvasStyle style);

  [[nodiscard]] bool in_colour() const { return style_.in_colour; }
  [[nodiscard]] int width() const { return area_.columns * kDotsAcross; }
  [[nodiscard]] int height() const { return area_.rows * kDotsDown; }

  // y counts down from the top. Dots that are off the canvas are left out.
  void set(Layer layer, int x, int y, Colour colour) {
    if (x >= 0 && x < width() && y >= 0 && y < height()) {
      cells_[y / kDotsDown * area_.columns + x / kDotsAcross][static_cast<int>(layer)]
            [y % kDotsDown * kDotsAcross + x % kDotsAcross] = colour;
    }
  }
  // Text over the picture, with its middle at a dot. It is left out if it would hide a thing or an earlier
  // label.
  void label(int x, int y, std::string text, TextStyle style);

  void copy_to(Screen& screen) const;

  // One layer of a cell, row by row.
  using Dots = std::array<Colour, std::size_t{kDotsAcross} * kDotsDown>;

 private:
  struct Label {
    int column = 0;
    int row = 0;
    Span span;
  };

  Area area_;
  CanvasStyle style_;
  std::vector<std::array<Dots, 3>> cells_;
  std::vector<Label> labels_;
};

}  // namespace sortie::terminal
