#include "client-cli/terminal/draw/canvas.h"

#include <algorithm>
#include <bit>
#include <ranges>

namespace sortie::terminal {
namespace {

using Dots = Canvas::Dots;
// A bit for each dot of a cell: the lowest two are its top row.
using DotMask = unsigned;
constexpr DotMask kEveryDot = 0xff;

DotMask dots_other_than(const Dots& dots, Colour colour) {
  DotMask mask = 0;
  for (std::size_t dot = 0; dot < dots.size(); ++dot) mask |= dots[dot] != colour ? 1U << dot : 0;
  return mask;
}

Colour commonest(const Dots& dots, DotMask among) {
  Colour best = colour::kNone;
  int best_count = 0;
  for (std::size_t dot = 0; among >> dot != 0; ++dot) {
    if ((among >> dot & 1) != 0) {
      const DotMask alike = among & ~dots_other_than(dots, dots[dot]);
      if (std::popcount(alike) > best_count) {
        best = dots[dot];
        best_count = std::popcount(alike);
      }
      among &= ~alike;
    }
  }
  return best;
}

char32_t braille(DotMask mask) {
  constexpr std::array<char32_t, 8> kBits{0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80};
  char32_t glyph = 0x2800;
  for (std::size_t dot = 0; dot < kBits.size(); ++dot) glyph |= (mask >> dot & 1) != 0 ? kBits[dot] : 0;
  return mask == 0 ? U' ' : glyph;
}

// The block element that comes closest to `foreground` on the masked dots and `background` on the rest.
Cell block_cell(DotMask mask, Colour foreground, Colour background) {
  struct Block {
    DotMask mask;
    char32_t glyph;
  };
  // Each also serves for its opposite, with the colours swapped.
  constexpr std::array<Block, 10> kBlocks{{{0x00, U' '},
                                           {0xc0, U'▂'},
                                           {0xf0, U'▄'},
                                           {0xfc, U'▆'},
                                           {0x55, U'▌'},
                                           {0x05, U'▘'},
                                           {0x0a, U'▝'},
                                           {0x50, U'▖'},
                                           {0xa0, U'▗'},
                                           {0xa5, U'▚'}}};
  Cell best;
  int least_error = 1000;
  for (const Block& block : kBlocks) {
    for (const bool swapped : {false, true}) {
      const DotMask shown = swapped ? kEveryDot & ~block.mask : block.mask;
      // Losing a dot of foreground is worse than gaining one, or thin wings would vanish.
      const int error = 3 * std::popcount(mask & ~shown) + 2 * std::popcount(shown & ~mask);
      if (error < least_error) {
        least_error = error;
        best = {block.glyph, swapped ? TextStyle{background, foreground} : TextStyle{foreground, background}};
      }
    }
  }
  best.style.foreground = best.glyph == U' ' ? colour::kText : best.style.foreground;
  return best;
}

// Each dot goes to the foreground or the background, which are the colours of its lowest and highest dots if
// those differ.
Cell backdrop_cell(const Dots& dots) {
  const Colour background = dots.front() != dots.back() ? commonest(dots, 0x03) : dots.front();
  const DotMask rest = dots_other_than(dots, background);
  return rest == 0 ? Cell{U' ', {.background = background}}
                   : block_cell(rest, commonest(dots, rest), background);
}

Cell cell_for(const Dots& backdrop, const Dots& particles, const Dots& things, CanvasStyle style) {
  const DotMask thing_dots = dots_other_than(things, colour::kNone);
  const DotMask speck_dots = dots_other_than(particles, colour::kNone);
  const DotMask drawn = thing_dots | speck_dots;
  if (!style.in_colour) return {braille(drawn)};
  if (drawn == 0) return backdrop_cell(backdrop);
  const Colour foreground =
      thing_dots != 0 ? commonest(things, thing_dots) : commonest(particles, speck_dots);
  if (thing_dots == 0 || style.pixels == Pixels::Dots)
    return {braille(drawn), {foreground, commonest(backdrop, kEveryDot), thing_dots != 0}};
  if (const DotMask trim = thing_dots & dots_other_than(things, foreground);
      trim != 0 && std::popcount(thing_dots) > 6) {
    return block_cell(thing_dots & ~trim, foreground, commonest(things, trim));
  }
  return block_cell(thing_dots, foreground,
                    commonest(backdrop, thing_dots == kEveryDot ? kEveryDot : kEveryDot & ~thing_dots));
}

}  // namespace

Canvas::Canvas(const Area& area, CanvasStyle style)
    : area_(area), style_(style), cells_(static_cast<std::size_t>(area.columns) * area.rows) {}

void Canvas::label(int x, int y, std::string text, TextStyle style) {
  if (x >= 0 && x < width() && y >= 0 && y < height()) {
    const int cells = width_of(text);
    const int column = std::clamp(x / kDotsAcross - cells / 2, 0, std::max(area_.columns - cells, 0));
    labels_.push_back({column, y / kDotsDown, {std::move(text), style}});
  }
}

void Canvas::copy_to(Screen& screen) const {
  for (int row = 0; row < area_.rows; ++row) {
    for (int column = 0; column < area_.columns; ++column) {
      const auto& [backdrop, particles, things] = cells_[row * area_.columns + column];
      screen.put(area_.column + column, area_.row + row, cell_for(backdrop, particles, things, style_));
    }
  }
  std::vector<bool> taken(cells_.size());
  for (const Label& label : labels_) {
    const int first = label.row * area_.columns + label.column;
    const auto under = std::views::iota(first, first + std::min(width_of(label.span.text), area_.columns));
    if (std::ranges::none_of(under, [&](int cell) { return taken[cell] || cells_[cell].back() != Dots{}; })) {
      std::fill_n(taken.begin() + first, under.size(), true);
      screen.write(area_.column + label.column, area_.row + label.row, label.span.text, label.span.style);
    }
  }
}

}  // namespace sortie::terminal
