#include "client-cli/terminal/draw/palette.h"

#include <algorithm>

#include "codec/teams.h"

namespace sortie::terminal {
namespace {

// From 16 on, the colours are a cube with the levels 0, 95, 135, 175, 215 and 255 of red, green and blue.
Colour nearest_colour(std::uint32_t rgb, int percent) {
  int index = 0;
  for (const int shift : {16, 8, 0}) {
    const int level = static_cast<int>(rgb >> shift & 0xff) * percent / 100;
    index = 6 * index + (level < 48 ? 0 : std::max((level - 35) / 40, 1));
  }
  return static_cast<Colour>(16 + index);
}

}  // namespace

SideColours side_colours(int side) {
  if (side == sim::kNeutral) return kNeutralColours;
  const std::uint32_t rgb = codec::team_style(side).colour;
  return {nearest_colour(rgb, 100), nearest_colour(rgb, 80)};
}

}  // namespace sortie::terminal
