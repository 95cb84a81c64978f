#include "client-cli/terminal/draw/painter.h"

#include "sim/core/random.h"

namespace sortie::terminal {
namespace {

// The colour of the dot that covers these pixels of a frame, ends excluded; none if they are mostly clear.
Colour shrunk(const sim::Frame& frame, int left, int top, int right, int bottom, SideColours colours) {
  int main = 0;
  int second = 0;
  int white = 0;
  for (int row = top; row < bottom; ++row) {
    for (int column = left; column < right; ++column) {
      const char pixel = frame.rows[row][column];
      main += pixel == sim::kMainPixel ? 1 : 0;
      second += pixel == sim::kSecondPixel ? 1 : 0;
      white += pixel == sim::kWhitePixel ? 1 : 0;
    }
  }
  if (5 * (main + second + white) < 2 * (right - left) * (bottom - top)) return colour::kNone;
  if (white > main + second) return colour::kText;
  return main >= second ? colours.main : colours.second;
}

}  // namespace

void Painter::line(Layer layer, Point from, Point to, Colour colour) const {
  const int steps =
      1 + static_cast<int>(std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)) / view.scale);
  for (int step = 0; step <= steps; ++step) {
    const double share = static_cast<double>(step) / steps;
    canvas.set(layer, view.dot_x(std::lerp(from.x, to.x, share)), view.dot_y(std::lerp(from.y, to.y, share)),
               colour);
  }
}

void Painter::label(Point at, std::string text, TextStyle style) const {
  canvas.label(view.dot_x(at.x), view.dot_y(at.y), std::move(text), style);
}

bool Painter::sees(Point centre, double reach) const {
  return view.dot_x(centre.x + reach) >= 0 && view.dot_x(centre.x - reach) < canvas.width() &&
         view.dot_y(centre.y - reach) >= 0 && view.dot_y(centre.y + reach) < canvas.height();
}

void Painter::sprite(const sim::Stage& stage, int picture, Point corner, SideColours colours) const {
  const sim::Picture& shape = stage.pictures[picture];
  if (!sees(corner, std::max(shape.width, shape.height))) return;
  const sim::Frame frame =
      sim::transformed(stage.mission().sprites[shape.sprite].frames[shape.frame], shape.transform);
  // The sprite is shrunk by itself and then placed, so that it keeps its shape as it moves.
  const int across = std::max(1, static_cast<int>(std::lround(shape.width / view.scale)));
  const int down = std::max(1, static_cast<int>(std::lround(shape.height / view.scale)));
  const int left = view.dot_x(corner.x + view.scale / 2);
  const int top = view.dot_y(corner.y - shape.height + view.scale / 2) - down + 1;
  for (int y = 0; y < down; ++y) {
    const int row = y * shape.height / down;
    for (int x = 0; x < across; ++x) {
      const int column = x * shape.width / across;
      const Colour colour = shrunk(frame, column, row, std::max((x + 1) * shape.width / across, column + 1),
                                   std::max((y + 1) * shape.height / down, row + 1), colours);
      if (colour != colour::kNone) canvas.set(Layer::Things, left + x, top + y, colour);
    }
  }
}

double noise(std::int64_t a, std::int64_t b, std::int64_t c) {
  constexpr int kSteps = 1 << 16;
  return static_cast<double>(sim::random_between(0, kSteps - 1, 0, {a, b, c})) / kSteps;
}

}  // namespace sortie::terminal
