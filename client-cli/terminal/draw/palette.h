// The game's colours, as indices into the 256 that terminals agree on.
#pragma once

#include <array>
#include <cstdint>

#include "sim/mission/stage.h"

namespace sortie::terminal {

// The first sixteen differ between terminals, so none is used and 0 can stand for no colour.
using Colour = std::uint8_t;

namespace colour {
inline constexpr Colour kNone = 0;
inline constexpr Colour kWhite = 231;
inline constexpr Colour kText = 252;
inline constexpr Colour kDim = 245;
inline constexpr Colour kFaint = 239;
inline constexpr Colour kBar = 233;
inline constexpr Colour kPanel = 234;
inline constexpr Colour kGood = 83;
inline constexpr Colour kYellow = 226;
inline constexpr Colour kGold = 220;
inline constexpr Colour kOrange = 208;
inline constexpr Colour kRed = 196;
inline constexpr Colour kWarning = 203;

inline constexpr Colour kSky = 17;
inline constexpr Colour kLitSky = 19;
inline constexpr Colour kThinAir = 16;  // above the ceiling
inline constexpr Colour kStar = 61;
inline constexpr Colour kFarHills = 18;
inline constexpr Colour kGrass = 70;
inline constexpr Colour kTurf = 28;
inline constexpr Colour kSoil = 22;
inline constexpr Colour kScorched = 94;
inline constexpr Colour kRunway = 248;
inline constexpr Colour kWater = 33;
inline constexpr Colour kDeepWater = 26;
inline constexpr Colour kMud = 95;
inline constexpr Colour kWall = 250;
inline constexpr Colour kBrick = 173;

// From the heart of a fire to the last of its smoke.
inline constexpr std::array<Colour, 8> kFire{231, 227, 220, 208, 202, 160, 95, 239};
}  // namespace colour

struct SideColours {
  Colour main = colour::kNone;
  Colour second = colour::kNone;
};

inline constexpr SideColours kNeutralColours{180, 137};
inline constexpr SideColours kWreckColours{244, 240};

// The nearest to its team's colour, and a darker one.
SideColours side_colours(int side);

// Allies share one.
inline SideColours seat_colours(const sim::Stage& stage, int seat) {
  const bool alone = stage.game().mode == sim::Mode::FreeForAll;
  return side_colours(alone ? seat + 1 : stage.setup.berths[seat].side);
}

}  // namespace sortie::terminal
