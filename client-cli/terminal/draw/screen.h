// A grid of character cells, and the bytes that turn one grid into another on a terminal. All text reaches
// the terminal through here, where whatever is not printable is spelt out.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "client-cli/terminal/draw/palette.h"

namespace sortie::terminal {

struct Size {
  int columns = 0;
  int rows = 0;

  bool operator==(const Size&) const = default;
};

// Cells, counted from the top left.
struct Area {
  int column = 0;
  int row = 0;
  int columns = 0;
  int rows = 0;

  [[nodiscard]] int end_column() const { return column + columns; }
  [[nodiscard]] int end_row() const { return row + rows; }
};

struct TextStyle {
  Colour foreground = colour::kText;
  Colour background = colour::kNone;  // kNone keeps what is there
  bool bold = false;

  bool operator==(const TextStyle&) const = default;
};

struct Cell {
  char32_t glyph = U' ';  // 0 in the second cell of a wide character
  TextStyle style;
  char32_t accent = 0;  // a combining character

  bool operator==(const Cell&) const = default;
};

struct Span {
  std::string text;
  TextStyle style;
};
using Line = std::vector<Span>;

// In cells, as `Screen::write` would show it.
int width_of(std::string_view text);
int width_of(const Line& line);

// Exactly this many cells: padded with spaces, or cut short with an ellipsis.
std::string fitted(std::string_view text, int cells);

// The text in pieces of at most this many cells.
std::vector<std::string> wrapped(std::string_view text, int cells);

std::string to_utf8(char32_t character);

class Screen {
 public:
  Screen() = default;
  explicit Screen(Size size);

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] const Cell& at(int column, int row) const { return cells_[row * size_.columns + column]; }
  [[nodiscard]] std::string text_of_row(int row) const;

  // All of these leave out what falls off the screen. `write` returns the column after the text.
  void put(int column, int row, Cell cell);
  void fill(const Area& area, Colour background);
  int write(int column, int row, std::string_view text, TextStyle style);
  int write(int column, int row, const Line& line);

 private:
  Cell* find(int column, int row);

  Size size_;
  std::vector<Cell> cells_;
};

// What to send to a terminal that shows `before` to make it show `after`. With sizes that differ, everything.
std::string repaint(const Screen& before, const Screen& after, bool in_colour);

}  // namespace sortie::terminal
