#include "client-cli/terminal/draw/screen.h"

#include <algorithm>
#include <optional>

#include <fmt/format.h>
#include <utf8proc.h>

#include "text/text.h"

namespace sortie::terminal {
namespace {

// Calls `visit(character, cells)` for the text as it is shown.
void for_each_shown(std::string_view text, auto&& visit) {
  const std::string safe = text::printable(text);
  const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(safe.data());
  for (utf8proc_ssize_t at = 0; at < std::ssize(safe);) {
    utf8proc_int32_t code = 0;
    at += utf8proc_iterate(bytes + at, std::ssize(safe) - at, &code);
    visit(static_cast<char32_t>(code), utf8proc_charwidth(code));
  }
}

// ASCII, and the lines, blocks and dots that the game draws with.
bool has_sure_width(const Cell& cell) {
  return cell.accent == 0 && (cell.glyph < 0x7f || (cell.glyph >= 0x2500 && cell.glyph <= 0x259f) ||
                              (cell.glyph >= 0x2800 && cell.glyph <= 0x28ff));
}

void change_style(std::string& out, const std::optional<TextStyle>& from, const TextStyle& to,
                  bool in_colour) {
  const auto set_colour = [&](int layer, Colour colour) {
    out += colour == colour::kNone ? fmt::format("\x1b[{}9m", layer)
                                   : fmt::format("\x1b[{}8;5;{}m", layer, colour);
  };
  if (!from || from->bold != to.bold) out += to.bold ? "\x1b[1m" : "\x1b[22m";
  if (in_colour && (!from || from->foreground != to.foreground)) set_colour(3, to.foreground);
  if (in_colour && (!from || from->background != to.background)) set_colour(4, to.background);
}

bool looks_the_same(const Cell& a, const Cell& b, bool in_colour) {
  return in_colour ? a == b : a.glyph == b.glyph && a.accent == b.accent && a.style.bold == b.style.bold;
}

}  // namespace

int width_of(std::string_view text) {
  int width = 0;
  for_each_shown(text, [&](char32_t /*character*/, int cells) { width += cells; });
  return width;
}

int width_of(const Line& line) {
  int width = 0;
  for (const Span& span : line) width += width_of(span.text);
  return width;
}

std::string fitted(std::string_view text, int cells) {
  if (cells <= 0) return {};
  const bool cut = width_of(text) > cells;
  std::string result;
  int kept = 0;
  int seen = 0;
  for_each_shown(text, [&](char32_t character, int width) {
    seen += width;
    if (seen <= cells - (cut ? 1 : 0)) {
      result += to_utf8(character);
      kept = seen;
    }
  });
  return result + (cut ? "…" : "") + std::string(cells - kept - (cut ? 1 : 0), ' ');
}

std::vector<std::string> wrapped(std::string_view text, int cells) {
  std::vector<std::string> pieces;
  while (!text.empty()) {
    std::size_t bytes = text.size();
    while (bytes > 4 && width_of(text::truncate(text, bytes)) > cells)
      bytes = std::min(bytes - 1, std::size_t{4} * cells);
    std::string_view piece = text::truncate(text, bytes);
    if (const std::size_t space = piece.rfind(' ');
        piece.size() < text.size() && space != piece.npos && space > bytes / 2) {
      piece = piece.substr(0, space + 1);
    }
    pieces.emplace_back(piece);
    text.remove_prefix(piece.size());
  }
  return pieces;
}

std::string to_utf8(char32_t character) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(character), bytes.data());
  return {bytes.begin(), bytes.begin() + size};
}

Screen::Screen(Size size) : size_(size), cells_(static_cast<std::size_t>(size.columns) * size.rows) {}

std::string Screen::text_of_row(int row) const {
  std::string text;
  for (int column = 0; column < size_.columns; ++column)
    for (const char32_t character : {at(column, row).glyph, at(column, row).accent})
      text += character != 0 ? to_utf8(character) : "";
  return text;
}

Cell* Screen::find(int column, int row) {
  const bool inside = column >= 0 && column < size_.columns && row >= 0 && row < size_.rows;
  return inside ? &cells_[row * size_.columns + column] : nullptr;
}

void Screen::put(int column, int row, Cell cell) {
  Cell* old = find(column, row);
  if (old == nullptr) return;
  // Half of a wide character cannot be shown.
  if (old->glyph == 0)
    *find(column - 1, row) = {U' ', old->style};
  else if (Cell* next = find(column + 1, row); next != nullptr && next->glyph == 0)
    next->glyph = U' ';
  cell.style.background =
      cell.style.background == colour::kNone ? old->style.background : cell.style.background;
  *old = cell;
}

void Screen::fill(const Area& area, Colour background) {
  for (int row = area.row; row < area.end_row(); ++row)
    for (int column = area.column; column < area.end_column(); ++column)
      put(column, row, {U' ', {.background = background}});
}

int Screen::write(int column, int row, std::string_view text, TextStyle style) {
  Cell* last = nullptr;
  for_each_shown(text, [&](char32_t character, int cells) {
    if (cells == 0) {
      if (last != nullptr && last->accent == 0) last->accent = character;
      return;
    }
    last = find(column + cells - 1, row) != nullptr ? find(column, row) : nullptr;
    if (last != nullptr) {
      put(column + cells - 1, row, {U' ', style});
      put(column, row, {character, style});
      if (cells == 2) *find(column + 1, row) = {0, last->style};
    }
    column += cells;
  });
  return column;
}

int Screen::write(int column, int row, const Line& line) {
  for (const Span& span : line) column = write(column, row, span.text, span.style);
  return column;
}

std::string repaint(const Screen& before, const Screen& after, bool in_colour) {
  const bool everything = before.size() != after.size();
  std::string out;
  std::optional<TextStyle> style;
  for (int row = 0; row < after.size().rows; ++row) {
    std::optional<int> cursor;
    for (int column = 0; column < after.size().columns; ++column) {
      const Cell& cell = after.at(column, row);
      if (cell.glyph == 0 || (!everything && looks_the_same(before.at(column, row), cell, in_colour)))
        continue;
      if (cursor != column) {
        out += cursor ? fmt::format("\x1b[{}C", column - *cursor)
                      : fmt::format("\x1b[{};{}H", row + 1, column + 1);
      }
      TextStyle wanted = cell.style;
      wanted.foreground = cell.glyph == U' ' && style ? style->foreground : wanted.foreground;
      change_style(out, style, wanted, in_colour);
      style = wanted;
      out += to_utf8(cell.glyph) + (cell.accent != 0 ? to_utf8(cell.accent) : "");
      // Terminals disagree on the width of other characters, and one such must not shift the rest of its row.
      cursor = has_sure_width(cell) ? std::optional(column + 1) : std::nullopt;
    }
  }
  return out;
}

}  // namespace sortie::terminal
